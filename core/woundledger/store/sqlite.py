"""A ledger in one SQLite file."""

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
from woundledger.store.database import NOTES_TABLE, Database, no_ledger
from woundledger.store.sqlite_file import APPLICATION_ID, connect, connect_to_read, holds_ledger, sole_writer

_SYNCHRONOUS_FULL = 2


class SQLiteDatabase(Database):
    def __init__(self, path: Path, *, read_only: bool = False, logged: bool = True) -> None:
        """Readers can work beside a `logged` writer. Without the log, each commit is in the file itself."""
        self.location = str(path)
        self._path = path
        with ExitStack() as resources:
            try:
                started = holds_ledger(path)
                if read_only and not started:
                    raise no_ledger(self.location)
                if not read_only:
                    resources.enter_context(sole_writer(path))
                connection = connect_to_read(path) if read_only else connect(path, "mode=rwc")
                self._store = resources.enter_context(closing(_Datastore(connection, path)))
                self._recorder = recorder = SQLiteAggregateRecorder(self._store)
                if not read_only:
                    self._prepare_to_write(recorder)
                    self._query(f"PRAGMA journal_mode = {'WAL' if logged else 'DELETE'}")
                    resources.callback(self._empty_log)
                self._inode = path.stat().st_ino
            except (sqlite3.Error, OSError) as error:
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

    def _select(self, campaign: str, first: int, count: int) -> Sequence[StoredEvent]:
        try:
            return super()._select(campaign, first, count)
        except IndexError:
            raise DamageError("a column has lost its name") from None

    def _insert(self, campaign: str, events: Sequence[StoredEvent]) -> None:
        if not self._is_in_place():
            raise StorageError("missing", f"{self._path} was moved or deleted while in use. Put it back.")
        self._recorder.insert_events(events)

    def _raise_format(self) -> None:
        if self._query("PRAGMA user_version")[0][0] < FORMAT:
            self._query(f"PRAGMA user_version = {FORMAT}")

    def _empty_log(self) -> None:
        # Closing does this only if no reader is there, and people copy the file without its log.
        with suppress(StorageError):
            self._query("PRAGMA wal_checkpoint(PASSIVE)")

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
