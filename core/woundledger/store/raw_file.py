"""Reading the bytes of a file that SQLite may have open in this process.

On POSIX, closing any descriptor of a file drops every lock that the process holds on it, SQLite's too.
So all who read a ledger's bytes share one descriptor, which is closed after the last connection.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

Identity = tuple[int, int]

_mutex = Lock()
_shared: dict[Identity, "RawFile"] = {}


class RawFile:
    """It stays the same file, whatever becomes of its name."""

    def __init__(self, path: Path) -> None:
        self.file = path.open("rb", buffering=0)
        self.users = 0

    def read(self, start: int, count: int) -> bytes:
        with _mutex:
            self.file.seek(start)
            return self.file.read(count)

    def stat(self) -> os.stat_result:
        return os.fstat(self.file.fileno())


def identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


@contextmanager
def raw_file(path: Path) -> Iterator[RawFile]:
    with _mutex:
        if (key := identity(path.stat())) not in _shared:
            _shared[key] = RawFile(path)
        _shared[key].users += 1
    try:
        yield _shared[key]
    finally:
        with _mutex:
            _shared[key].users -= 1
            if not _shared[key].users:
                _shared.pop(key).file.close()
