"""A ledger in one SQLite file."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from woundledger.engine.events import FORMAT
from woundledger.errors import DamageError, StorageError
from woundledger.store import sqlite_errors as errors
from woundledger.store import sqlite_file
from woundledger.store.database import METADATA_TABLE, Database, MetadataKind, no_ledger
from woundledger.store.files import dated_name, publish, scratch_for
from woundledger.store.raw_file import RawFile, raw_file
from woundledger.store.sqlite_file import APPLICATION_ID, connect, connect_to_read, holds_ledger, sole_writer
from woundledger.store.sqlite_watch import Loss, Watch

log = logging.getLogger(__name__)

CHECKPOINT_ROWS = 1000
"""Written between two checkpoints: about as often as SQLite would make one by itself."""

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
                    if sqlite_file.is_stray_log(path):
                        sqlite_file.set_log_aside(path)
                    if not path.exists():
                        path.touch(0o644)
                self._file = resources.enter_context(raw_file(path))
                afterwards = resources.enter_context(ExitStack())
                connection = connect_to_read(path) if read_only else connect(path, "mode=rwc")
                self._store = resources.enter_context(closing(_Datastore(connection, path)))
                self._recorder = recorder = SQLiteAggregateRecorder(self._store)
                if not read_only:
                    self._prepare_to_write(recorder)
                    self._query(f"PRAGMA journal_mode = {'WAL' if logged else 'DELETE'}")
                if not read_only and logged:
                    resources.callback(self._leave, self._store.begin_watching(self._file), afterwards)
            except (sqlite3.Error, OSError) as error:
                raise errors.explain(error, path) from error
            self._resources = resources.pop_all()

    def write_metadata(self, campaign: str, kind: MetadataKind, state: bytes) -> None:
        with self.transaction():
            super().write_metadata(campaign, kind, state)

    def claim(self, campaign: str) -> None:
        """The lock on the file covers every campaign in it, for as long as the file is still there."""
        self._store.require_ours()

    def release(self, campaign: str) -> None:
        """The file stays locked until `close`."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._store.transaction(commit=True):
            yield

    def check_pages(self) -> None:
        sqlite_file.check_header(self._path, self._file)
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
        self._recorder.insert_events(events)

    def _raise_format(self) -> None:
        if self._query("PRAGMA user_version")[0][0] < FORMAT:
            with self.transaction():
                self._query(f"PRAGMA user_version = {FORMAT}")

    def _leave(self, watch: Watch, afterwards: ExitStack) -> None:
        """Empty the log into our own file and no other. `afterwards` runs once the connection is closed."""
        loss = watch.loss()
        if loss is Loss.OVERWRITTEN:
            if watch.has_log():
                afterwards.callback(sqlite_file.set_log_aside, self._path)
            # The last connection to close would checkpoint, unless it is one that cannot write.
            with suppress(sqlite3.Error):
                last = afterwards.enter_context(closing(connect(self._path, "mode=ro")))
                last.execute("PRAGMA schema_version").fetchall()
            return
        # Closing does this only if no reader is there, and people copy the file without its log.
        is_whole = self._store.checkpoint()
        if loss in (Loss.GONE, Loss.REPLACED):
            if not watch.file.stat().st_nlink:
                is_whole = self._rescue()
            if watch.has_log():
                afterwards.callback(
                    sqlite_file.drop_log if is_whole else sqlite_file.set_log_aside, self._path
                )

    def _rescue(self) -> bool:
        """A deleted file lives on until it is closed, with every action that was acknowledged."""
        target = dated_name(self._path, "rescued")
        with suppress(StorageError), scratch_for(target) as scratch:
            self._query("VACUUM INTO ?", str(scratch))
            publish(scratch, target)
            log.warning("%s was deleted while in use. What it held is saved as %s", self._path, target)
            return True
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
                self._query(METADATA_TABLE.format(bytes="BLOB"))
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
        self._watch: Watch | None = None
        self._rows_at_checkpoint = 0

    def begin_watching(self, file: RawFile) -> Watch:
        """From here on the file changes only in our own checkpoints, so that any other change shows."""
        self._connection.execute("PRAGMA wal_autocheckpoint = 0").fetchall()
        self._connection.execute("PRAGMA schema_version").fetchall()  # The first read creates the log.
        self._watch = Watch(self._path, file)
        return self._watch

    def require_ours(self) -> None:
        with self._mutex:
            if self._watch:
                self._watch.require_ours()

    def checkpoint(self) -> bool:
        """Copy the log into the file, as far as readers and the disk allow. Returns whether that was all."""
        with self._mutex:
            self._rows_at_checkpoint = self._connection.total_changes
            try:
                busy, logged, copied = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            except sqlite3.Error:
                return False
            finally:
                if self._watch:
                    self._watch.note_own_write()
            return not busy and bool(logged == copied)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """Inside another, it is part of that one. Without `commit`, each statement stands alone."""
        with self._mutex:
            try:
                cursor = self._connection.cursor()
                if not commit or self._connection.in_transaction:
                    yield cursor
                    return
                self.require_ours()
                try:
                    cursor.execute("BEGIN IMMEDIATE")
                    yield cursor
                    cursor.execute("COMMIT")
                finally:
                    if self._connection.in_transaction:
                        self._connection.rollback()
                self.require_ours()  # The flush takes long enough for a copy to land meanwhile.
                if self._connection.total_changes - self._rows_at_checkpoint >= CHECKPOINT_ROWS:
                    self.checkpoint()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self.require_ours()  # Another file under our log reads as a damaged one.
                raise errors.explain(error, self._path) from error

    def close(self) -> None:
        with self._mutex:
            self._watch = None
            self._connection.close()
