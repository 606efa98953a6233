"""Noticing that a ledger's file has been taken from under its writer.

SQLite does not: it goes on committing to its log, and later copies that log into whatever is there.
Between two checkpoints a writer never changes the file itself, so any change is someone else's.
"""

import os
from enum import Enum
from pathlib import Path
from zlib import crc32

from woundledger.errors import StorageError
from woundledger.store.raw_file import Identity, RawFile, identity
from woundledger.store.sqlite_file import log_of

_SAMPLE = 256 * 1024
"""Bytes from each end of the file: its header, and its newest rows."""


class Loss(Enum):
    GONE = "was moved or deleted while in use. Put it back, or use `woundledger restore`"
    REPLACED = "was replaced while in use. Start the bridge again to use the new file"
    OVERWRITTEN = "was overwritten while in use. Start the bridge again to use the new file"
    LOG_GONE = "has lost its -wal file while in use. Stop the bridge, which saves all, and start it again"


class Watch:
    def __init__(self, path: Path, file: RawFile) -> None:
        self.file = file
        self._path, self._log = os.fspath(path), os.fspath(log_of(path))
        self._identity, self._log_identity = identity(file.stat()), _identity_at(self._log)
        self.note_own_write()

    def note_own_write(self) -> None:
        self._stamp, self._sample = _stamp(self.file.stat()), self._take_sample()

    def loss(self) -> Loss | None:
        """Two calls to `stat`, unless something has touched the file."""
        try:
            status = os.stat(self._path)  # noqa: PTH116
        except OSError:
            return Loss.GONE
        if identity(status) != self._identity:
            return Loss.REPLACED
        if _stamp(status) != self._stamp:
            # Some programs set a file's time and nothing else.
            if self._take_sample() != self._sample:
                return Loss.OVERWRITTEN
            self._stamp = _stamp(status)
        return None if self.has_log() else Loss.LOG_GONE

    def has_log(self) -> bool:
        return _identity_at(self._log) == self._log_identity

    def require_ours(self) -> None:
        if loss := self.loss():
            code = "missing" if loss is Loss.GONE else "replaced"
            raise StorageError(code, f"{self._path} {loss.value}. Nothing is recorded until then.")

    def _take_sample(self) -> tuple[int, ...]:
        size = self.file.stat().st_size
        return size, *(crc32(self.file.read(start, _SAMPLE)) for start in (0, max(size - _SAMPLE, 0)))


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _identity_at(path: str) -> Identity | None:
    try:
        return identity(os.stat(path))  # noqa: PTH116
    except OSError:
        return None
