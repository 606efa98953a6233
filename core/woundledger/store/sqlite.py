"""A ledger in one SQLite file."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from woundledger.errors import DamageError, StorageError
from woundledger.ledger.events import FORMAT
from woundledger.store import sqlite_errors as errors
from woundledger.store.database import NOTES_TABLE, Database, newer_format, no_ledger

APPLICATION_ID = int.from_bytes(b"WndL")
BUSY_SECONDS = 2
"""How long to wait for another program's lock. Every table waits meanwhile."""
_SYNCHRONOUS_FULL = 2


class SQLiteDatabase(Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.location = str(path)
        self._path = path
        with ExitStack() as resources:
            try:
                started = _inspect(path)
                if read_only and not started:
                    raise no_ledger(self.location)
                if not read_only:
                    resources.enter_context(_sole_writer(path))
                connection = _connect(path, _reading_mode(path) if read_only else "mode=rwc")
                self._store = resources.enter_context(closing(_Datastore(connection, path)))
                self._recorder = recorder = SQLiteAggregateRecorder(self._store)
                if read_only:
                    self._prepare_to_read()
                else:
                    self._prepare_to_write(recorder)
                self._inode = path.stat().st_ino
            except OSError as error:
                raise _explain(error, path) from None
            except sqlite3.Error as error:
                raise errors.explain(error, path) from error
            self._resources = resources.pop_all()

    def claim(self, campaign: str) -> None:
        """The lock on the file covers every campaign in it."""

    def release(self, campaign: str) -> None:
        """The file stays locked until `close`."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._store.transaction(commit=True):
            yield

    def check_pages(self) -> None:
        verdict: str = self._query("PRAGMA integrity_check(1)")[0][0]
        if verdict != "ok":
            raise DamageError(f"a page of the file is unsound ({verdict.splitlines()[-1]})")

    def close(self) -> None:
        self._resources.close()

    def _insert(self, campaign: str, events: Sequence[StoredEvent]) -> None:
        if not self._is_in_place():
            raise StorageError("missing", f"{self._path} was moved or deleted while in use. Put it back.")
        self._recorder.insert_events(events)

    def _is_in_place(self) -> bool:
        # SQLite would go on writing to a deleted file, and all of it would vanish on closing.
        try:
            return self._path.stat().st_ino == self._inode
        except OSError:
            return False

    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        with self._store.transaction(commit=False) as cursor:
            rows: list[sqlite3.Row] = cursor.execute(statement, values).fetchall()
            return rows

    def _prepare_to_read(self) -> None:
        self._query("PRAGMA query_only = ON")
        self._query(
            "PRAGMA writable_schema = ON"
        )  # Lets a file that was cut short be read as far as it goes.

    def _prepare_to_write(self, recorder: SQLiteAggregateRecorder) -> None:
        self._query("PRAGMA synchronous = FULL")
        self._query("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        if self._query("PRAGMA synchronous")[0][0] != _SYNCHRONOUS_FULL:
            raise StorageError("storage", "This build of SQLite will not flush each commit to the disk.")
        # Before the switch to WAL, so that the file's own header tells what it is.
        if self._query("PRAGMA application_id")[0][0] != APPLICATION_ID:
            with self.transaction():
                recorder.create_table()
                self._query(NOTES_TABLE.format(bytes="BLOB"))
                self._query(f"PRAGMA application_id = {APPLICATION_ID}")
                self._query(f"PRAGMA user_version = {FORMAT}")
        self._query("PRAGMA journal_mode = WAL")


class _Datastore(SQLiteDatastore):
    """One connection of ours, in place of the library's pool.

    The pool switches any file to WAL, caches a single statement, and has no way to set a pragma.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.originator_id_type = "text"
        self._connection = connection
        self._path = path
        self._mutex = RLock()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """Inside another, it is part of that one. Without `commit`, each statement stands alone."""
        with self._mutex:
            try:
                cursor = self._connection.cursor()
                if not commit or self._connection.in_transaction:
                    yield cursor
                    return
                try:
                    cursor.execute("BEGIN IMMEDIATE")
                    yield cursor
                    cursor.execute("COMMIT")
                finally:
                    if self._connection.in_transaction:
                        self._connection.rollback()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise errors.explain(error, self._path) from error

    def close(self) -> None:
        with self._mutex:
            self._connection.close()


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so a Windows share goes into the path.
    uri = "file://" + path.as_uri().removeprefix("file:").replace("///", "/", 1)
    connection = sqlite3.connect(
        f"{uri}?{mode}", uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection


def _has_log(path: Path) -> bool:
    return Path(f"{path}-wal").exists()


def _is_writable(path: Path) -> bool:
    return os.access(path.parent, os.W_OK) and (os.access(path, os.W_OK) or not path.exists())


def _reading_mode(path: Path) -> str:
    """A reader must leave no log files behind: read-only ones would later stop the writer."""
    if _has_log(path):
        return "mode=ro"
    return "mode=rw" if _is_writable(path) else "immutable=1"


def _inspect(path: Path) -> bool:
    """Whether a ledger is there already. Anything else that is there is refused without a byte changed."""
    if not path.exists():
        return False
    if not path.is_file() or path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one.
        raise errors.not_a_ledger(path)
    with closing(_connect(path, "mode=ro" if _has_log(path) else "immutable=1")) as connection:
        connection.execute("PRAGMA writable_schema = ON")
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
def _sole_writer(path: Path) -> Iterator[None]:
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


def _explain(error: OSError, path: Path) -> StorageError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return errors.disk_full(path)
    return StorageError("storage", f"Cannot use {path}: {error.strerror or error}.")
