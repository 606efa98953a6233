"""Writing a file so that it is whole or absent, whenever the process dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from woundledger.errors import RefusalError, StorageError
from woundledger.store.scan import Progress

SCRATCH_PREFIX = ".woundledger-"
FLUSH_EVERY = 500
"""Commits, which come to about half a megabyte."""


@contextmanager
def scratch_for(target: Path) -> Iterator[Path]:
    """Somewhere to write on the target's own disk, cleared away afterwards."""
    if not target.parent.is_dir():
        raise StorageError("no_folder", f"Cannot create {target}: there is no folder {target.parent}.")
    try:
        with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=target.parent) as folder:
            try:
                yield (scratch := Path(os.path.realpath(folder), target.name))
            except StorageError as error:
                error.message = error.message.replace(str(scratch), str(target))
                raise
    except OSError as error:
        raise StorageError("storage", f"Cannot write {target}: {error.strerror}.") from None


def require_absent(target: Path) -> None:
    if os.path.lexists(target):
        raise in_the_way(target)


def in_the_way(target: Path) -> RefusalError:
    return RefusalError(
        "file_exists", f"{target} exists already, and was left as it is. Choose another name."
    )


def flushing(written: Path, progress: Progress | None) -> Progress:
    """Also flushes the file as it grows. Flushed whole at the end, it would hold up a bridge's commits."""
    calls = count(1)

    def advance(done: int, total: int | None) -> None:
        if next(calls) % FLUSH_EVERY == 0:
            _flush(written)
        if progress:
            progress(done, total)

    return advance


def publish(written: Path, target: Path, *, replace: bool = False) -> None:
    _flush(written)
    if not replace:
        try:
            target.touch(exist_ok=False)  # Takes the name in one step, also on disks that have no hard links.
        except FileExistsError:
            raise in_the_way(target) from None
    written.replace(target)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
