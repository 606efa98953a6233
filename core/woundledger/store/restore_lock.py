"""The lock by which a restore takes a ledger file over from the bridge that is serving it.

It asks by holding a second lock, which ends with its process. So a bridge never waits for one that has died.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from woundledger.errors import StorageError
from woundledger.store.sqlite_file import sole_writer

PATIENCE_SECONDS = 20


@contextmanager
def taking_over(path: Path) -> Iterator[None]:
    """Become the file's only writer. A bridge lets go of it, and opens it afresh afterwards."""
    from filelock import FileLock, Timeout  # Slow to import, and most commands have no use for it.

    try:
        request = FileLock(_request_for(path)).acquire(timeout=2)
    except Timeout:
        raise StorageError("locked", f"Another restore of {path} is under way.") from None
    with request, sole_writer(path, wait_seconds=PATIENCE_SECONDS):
        yield


def is_wanted(path: Path) -> bool:
    """Whether a restore is waiting for the file, or at work on it."""
    from filelock import FileLock, Timeout

    try:
        if _request_for(path).exists():
            FileLock(_request_for(path)).acquire(blocking=False).lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def _request_for(path: Path) -> Path:
    return Path(f"{path}-restore-lock")
