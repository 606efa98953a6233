"""The file of a SQLite ledger: telling what it is, and getting at it without harming it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from woundledger.engine.events import FORMAT
from woundledger.errors import DamageError, StorageError
from woundledger.store import sqlite_errors as errors
from woundledger.store.files import dated_name
from woundledger.store.raw_file import RawFile, raw_file
from woundledger.store.sql import newer_format

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"WndL")
BUSY_SECONDS = 2
"""How long to wait for another program's lock. Every table waits meanwhile."""

_AS_IT_LIES = "immutable=1"
"""Takes no lock, creates no file and ignores the log."""

_FORMATS_AT = 18
"""Where SQLite's header has the two bytes that say how the file is written and read."""
_UNLOGGED, _LOGGED = b"\1\1", b"\2\2"


def uri_of(path: PurePath) -> str:
    """Unlike `as_uri`, this keeps a Windows share in the path: SQLite takes no host."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), "/:")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{uri_of(path)}?{mode}"
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Leaves no log files behind, for read-only ones would later stop the writer."""
    try:
        if is_stray_log(path):
            return _reader(path, _AS_IT_LIES)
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


def index_of(path: Path) -> Path:
    return Path(f"{path}-shm")


def is_stray_log(path: Path) -> bool:
    """Whether the log was left by another file of this name. SQLite would play it into this one.

    A file's header says that it keeps a log before anything is logged, and a backup's never does.
    """
    if not _has_logged(path):
        return False
    with suppress(FileNotFoundError), raw_file(path) as file:
        return file.read(_FORMATS_AT, 2) in (_UNLOGGED, b"")
    return True


def drop_log(path: Path) -> None:
    """For a log that has been emptied into a file that no longer has this name."""
    for each in (log_of(path), index_of(path)):
        each.unlink(missing_ok=True)


def set_log_aside(path: Path) -> None:
    """It is never deleted, for it holds the newest actions of the file that it belonged to."""
    if _has_logged(path):
        aside = log_of(path).rename(log_of(dated_name(path, "stray")))
        log.warning("The -wal file beside %s belonged to the ledger that it replaced: see %s", path, aside)
    index_of(path).unlink(missing_ok=True)


def check_header(path: Path, file: RawFile) -> None:
    """Find what a reader passes over, and a writer would refuse."""
    if file.read(_FORMATS_AT, 2) not in (_LOGGED, _UNLOGGED):
        raise DamageError("its header names no format that SQLite can write")
    try:
        with closing(connect(path, _mode_to_look(path))) as strict:
            strict.execute("SELECT * FROM sqlite_master").fetchall()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not isinstance(explained := errors.explain(error, path), DamageError):
            raise explained from error
        raise DamageError("its header does not fit the rest of it") from None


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


def _mode_to_look(path: Path) -> str:
    return "mode=ro" if _has_logged(path) and not is_stray_log(path) else _AS_IT_LIES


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
    with closing(_reader(path, _mode_to_look(path))) as connection:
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
def sole_writer(path: Path, wait_seconds: float = 0) -> Iterator[None]:
    """The system drops the lock when the process ends, however it ends."""
    from filelock import FileLock, Timeout  # Slow to import, and readers have no use for it.

    if not path.parent.is_dir():
        raise StorageError("no_folder", f"Cannot create {path}: there is no folder {path.parent}.")
    if not _is_writable(path):
        raise errors.read_only(path)
    lock = FileLock(f"{path}-lock", timeout=wait_seconds, thread_local=False)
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
