"""Writing a file so that it is whole or absent, whenever the process dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from woundledger.errors import RefusalError, StorageError

SCRATCH_PREFIX = ".woundledger-"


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


def publish(written: Path, target: Path, *, replace: bool = False) -> None:
    with written.open("r+b") as file:
        os.fsync(file.fileno())
    if not replace:
        try:
            target.touch(exist_ok=False)  # Takes the name in one step, also on disks that have no hard links.
        except FileExistsError:
            raise in_the_way(target) from None
    written.replace(target)
