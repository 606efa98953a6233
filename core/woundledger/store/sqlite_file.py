"""The file of a SQLite ledger: telling what it is, and getting at it without harming it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from woundledger.errors import StorageError
from woundledger.ledger.events import FORMAT
from woundledger.store import sqlite_errors as errors
from woundledger.store.database import newer_format

APPLICATION_ID = int.from_bytes(b"WndL")
BUSY_SECONDS = 2
"""How long to wait for another program's lock. Every table waits meanwhile."""

_AS_IT_LIES = "immutable=1"
"""Takes no lock, creates no file and ignores the log."""


def uri_of(path: PurePath) -> str:
    """Unlike `as_uri`, this keeps a Windows share in the path: SQLite takes no host."""
    return (
        "file://"
        + ("" if path.as_posix().startswith("/") else "/")
        + quote(os.fsencode(path.as_posix()), "/:")
    )


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{uri_of(path)}?{mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.row_factory = sqlite3.Row
    return connection


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Leaves no log files behind, for read-only ones would later stop the writer."""
    try:
        if log_of(path).exists():
            return _reader(path, "mode=ro")
        # Only a connection that could write clears away the log that it begins.
        return _reader(path, "mode=rw" if _is_writable(path) else _AS_IT_LIES)
    except sqlite3.OperationalError as error:
        # Sharing a file takes a little space, and a full disk is when a copy is most wanted.
        if errors.explain(error, path).code != "disk_full" or _has_logged(path):
            raise
        return _reader(path, _AS_IT_LIES)


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def _reader(path: Path, mode: str) -> sqlite3.Connection:
    connection = connect(path, mode)
    try:
        connection.execute("PRAGMA query_only = ON")
        connection.execute("PRAGMA writable_schema = ON")  # A file cut short is read as far as it goes.
        connection.execute("PRAGMA schema_version").fetchall()  # The first read is what can fail.
    except BaseException:
        connection.close()
        raise
    return connection


def _has_logged(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return log_of(path).stat().st_size > 0
    return False


def _is_writable(path: Path) -> bool:
    return os.access(path.parent, os.W_OK) and (os.access(path, os.W_OK) or not path.exists())


def holds_ledger(path: Path) -> bool:
    """Anything else that is there is refused, without a byte of it changed."""
    if not path.exists():
        return False
    if not path.is_file() or path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one.
        raise errors.not_a_ledger(path)
    with closing(_reader(path, "mode=ro" if _has_logged(path) else _AS_IT_LIES)) as connection:
        application, version, schema = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
    if application != APPLICATION_ID and (application or version or schema):
        raise StorageError("foreign_database", f"{path} is another program's database. It was left as it is.")
    if version > FORMAT:
        raise newer_format(str(path), version)
    return bool(application)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    from filelock import FileLock, Timeout  # Slow to import, and readers have no use for it.

    if not path.parent.is_dir():
        raise StorageError("no_folder", f"Cannot create {path}: there is no folder {path.parent}.")
    if not _is_writable(path):
        raise errors.read_only(path)
    lock = FileLock(f"{path}-lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StorageError(
            "locked", f"Another Wound Ledger process, probably a bridge, is writing to {path}. Stop it first."
        ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock.release()
