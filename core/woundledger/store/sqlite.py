"""A ledger in one SQLite file."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent

from woundledger.engine.events import FORMAT
from woundledger.errors import DamageError, StorageError
from woundledger.store import sqlite_errors as errors
from woundledger.store import sqlite_file
from woundledger.store.database import MetadataKind
from woundledger.store.files import dated_name, publish, scratch_for
from woundledger.store.raw_file import raw_file
from woundledger.store.sql import METADATA_TABLE, SqlDatabase, no_ledger
from woundledger.store.sqlite_file import APPLICATION_ID, connect, connect_to_read, holds_ledger, sole_writer
from woundledger.store.sqlite_watch import Loss, Watch

log = logging.getLogger(__name__)

CHECKPOINT_ROWS = 1000
"""Written between two checkpoints: about as often as SQLite would make one by itself."""

_SYNCHRONOUS_FULL = 2
_ROWS_AT_ONCE = 64
_INSERT = "INSERT INTO stored_events VALUES (?, ?, ?, ?)"
_EVENTS_TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,"
    " PRIMARY KEY (originator_id, originator_version)) WITHOUT ROWID"
)


class SQLiteDatabase(SqlDatabase):
    def __init__(self, path: Path, *, read_only: bool = False, logged: bool = True) -> None:
        """Readers can work beside a `logged` writer. Without the log, each commit is in the file itself."""
        super().__init__(str(path))
        self._path = path
        self._watch: Watch | None = None
        self._rows_at_checkpoint = 0
        self._was_older = False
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
                self._connection = resources.enter_context(closing(connection))
                if not read_only:
                    self._prepare_to_write()
                    self._was_older = self._format() < FORMAT
                    self._query(f"PRAGMA journal_mode = {'WAL' if logged else 'DELETE'}")
                if not read_only and logged:
                    # From here on the file changes only in our own checkpoints, so any other change shows.
                    self._query("PRAGMA wal_autocheckpoint = 0")
                    self._query("PRAGMA schema_version")  # The first read creates the log.
                    self._watch = Watch(path, self._file)
                    resources.callback(self._leave, self._watch, afterwards)
            except (sqlite3.Error, OSError) as error:
                raise errors.explain(error, path) from error
            self._resources = resources.pop_all()

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        with self.transaction():
            # So that older releases refuse it whole. Each time, since an earlier transaction may be undone.
            if self._was_older and self._format() < FORMAT:
                self._query(f"PRAGMA user_version = {FORMAT}")
            # Not `executemany`, which lets go of the interpreter at each row, and must then wait for it.
            for start in range(0, len(stored_events), _ROWS_AT_ONCE):
                some = stored_events[start : start + _ROWS_AT_ONCE]
                values = [v for e in some for v in (e.originator_id, e.originator_version, e.topic, e.state)]
                self._connection.execute(_INSERT + ", (?, ?, ?, ?)" * (len(some) - 1), values)

    def write_metadata(self, campaign: str, kind: MetadataKind, state: bytes) -> None:
        with self.transaction():
            super().write_metadata(campaign, kind, state)

    def claim(self, campaign: str) -> None:
        """The lock on the file covers every campaign in it, for as long as the file is still there."""
        self._require_ours()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._using_connection():
            if self._connection.in_transaction:
                yield
                return
            self._require_ours()
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()
            self._require_ours()  # The flush takes long enough for a copy to land meanwhile.
            if self._connection.total_changes - self._rows_at_checkpoint >= CHECKPOINT_ROWS:
                self._checkpoint()

    def check_pages(self) -> None:
        sqlite_file.check_header(self._path, self._file)
        verdict: str = self._query("PRAGMA integrity_check(1)")[0][0]
        if verdict != "ok":
            raise DamageError(f"a page of the file is unsound ({verdict.splitlines()[-1]})")

    def close(self) -> None:
        with self._mutex:
            self._resources.close()
            self._watch = None

    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        with self._using_connection():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def _using_connection(self) -> Iterator[None]:
        with self._mutex:
            try:
                yield
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self._require_ours()  # Another file under our log reads as a damaged one.
                raise errors.explain(error, self._path) from error

    def _format(self) -> int:
        return int(self._query("PRAGMA user_version")[0][0])

    def _require_ours(self) -> None:
        with self._mutex:
            if self._watch:
                self._watch.require_ours()

    def _checkpoint(self) -> bool:
        """Copy the log into the file, as far as readers and the disk allow. Returns whether that was all."""
        self._rows_at_checkpoint = self._connection.total_changes
        try:
            busy, logged, copied = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        except sqlite3.Error:
            return False
        finally:
            if self._watch:
                self._watch.note_own_write()
        return not busy and bool(logged == copied)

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
        is_whole = self._checkpoint()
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

    def _prepare_to_write(self) -> None:
        self._query("PRAGMA synchronous = FULL")
        self._query("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        if self._query("PRAGMA synchronous")[0][0] != _SYNCHRONOUS_FULL:
            raise StorageError("storage", "This build of SQLite will not flush each commit to the disk.")
        # Before the switch to WAL, so that the file's own header tells what it is.
        if self._query("PRAGMA application_id")[0][0] != APPLICATION_ID:
            with self.transaction():
                self._query(_EVENTS_TABLE)
                self._query(METADATA_TABLE.format(bytes="BLOB"))
                self._query(f"PRAGMA application_id = {APPLICATION_ID}")
                self._query(f"PRAGMA user_version = {FORMAT}")
