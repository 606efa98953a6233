"""A ledger in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore
from filelock import FileLock, Timeout

from woundledger.errors import StorageError
from woundledger.store.codec import StoredRow
from woundledger.store.database import Database


class SQLiteDatabase(Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self._path = path
        self._lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        if not read_only:
            try:
                self._lock.acquire()
            except Timeout:
                raise StorageError("locked", f"Another process is writing to {path}.") from None
        uri = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"
        self._store = SQLiteDatastore(uri, originator_id_type="text")
        self._recorder = SQLiteAggregateRecorder(self._store)
        if not read_only:
            with self._explained(), self._store.transaction(commit=True) as cursor:
                cursor.execute(self._recorder.create_table_statements[0])
                cursor.execute("CREATE TABLE IF NOT EXISTS snapshots (campaign TEXT PRIMARY KEY, state BLOB)")

    def campaigns(self) -> list[str]:
        names = [""]
        with self._explained(), self._store.transaction(commit=False) as cursor:
            # One step down the index a name, where DISTINCT would read every row.
            while True:
                cursor.execute(
                    "SELECT MIN(originator_id) FROM stored_events WHERE originator_id > ?", names[-1:]
                )
                if (name := cursor.fetchone()[0]) is None:
                    return names[1:]
                names.append(name)

    def claim(self, campaign: str) -> None:
        """The lock on the file covers every campaign in it."""

    def read(self, campaign: str, first: int, count: int) -> list[StoredRow]:
        with self._explained():
            events = self._recorder.select_events(campaign, gt=first - 1, limit=count)
        return [StoredRow(event.topic, event.state) for event in events]

    def append(self, campaign: str, first: int, rows: Sequence[StoredRow]) -> None:
        with self._explained():
            self._recorder.insert_events(
                [StoredEvent(campaign, n, *row) for n, row in enumerate(rows, first)]
            )

    def read_snapshot(self, campaign: str) -> bytes | None:
        with self._explained(), self._store.transaction(commit=False) as cursor:
            cursor.execute("SELECT state FROM snapshots WHERE campaign = ?", (campaign,))
            return row[0] if (row := cursor.fetchone()) else None

    def write_snapshot(self, campaign: str, snapshot: bytes) -> None:
        with self._explained(), self._store.transaction(commit=True) as cursor:
            cursor.execute("REPLACE INTO snapshots VALUES (?, ?)", (campaign, snapshot))

    def close(self) -> None:
        self._store.close()
        self._lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (PersistenceError, sqlite3.Error) as error:
            raise StorageError("storage", f"Cannot use {self._path}: {error}.") from error
