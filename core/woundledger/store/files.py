"""Writing a file so that it is whole or absent, whenever the process dies."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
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


def write_whole(target: Path, content: bytes, *, replace: bool = True) -> None:
    """If it fails, whatever was at `target` is as it was."""
    if replace and target.exists() and not target.is_file():
        target.write_bytes(content)  # A pipe or a device holds nothing to lose.
        return
    if replace and target.is_symlink():
        target = Path(os.path.realpath(target))  # A link is followed, not replaced.
    with scratch_for(target) as scratch:
        scratch.write_bytes(content)
        publish(scratch, target, replace=replace)


def publish(written: Path, target: Path, *, replace: bool = False) -> None:
    _flush(written)
    if replace:
        with suppress(OSError):  # There may be no old file, or no permissions on this disk.
            shutil.copymode(target, written)
        written.replace(target)
        return
    with suppress(OSError):
        os.link(written, target)
        return
    # The name is taken, or the disk has no hard links. Then an empty file holds it for a moment.
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        raise in_the_way(target) from None
    try:
        written.replace(target)
    except BaseException:
        target.unlink()
        raise


def dated_name(ledger: Path, why: str) -> Path:
    """A name beside a ledger that neither a file nor a log has yet."""
    stem = f"{ledger.stem}-{why}-{datetime.now(UTC):%Y-%m-%dT%H-%M-%SZ}"
    names = (ledger.with_stem(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not any(os.path.lexists(f"{name}{end}") for end in ("", "-wal")))


def flush_folder(folder: Path) -> None:
    """Make renames in it last, where the system lets a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
