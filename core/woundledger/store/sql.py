"""`SqlDatabase`: what SQLite and PostgreSQL share. It is its own `eventsourcing` recorder."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from hashlib import sha256
from threading import RLock
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from woundledger.errors import DamageError, StorageError
from woundledger.store.database import Database, MetadataKind

METADATA_TABLE = (
    "CREATE TABLE notes (campaign TEXT, kind TEXT, state {bytes} NOT NULL, PRIMARY KEY (campaign, kind))"
)
_ALL = 2**62
_LISTINGS = (
    # One step down the index a name, where DISTINCT would read every row.
    """WITH RECURSIVE names (name) AS (
           SELECT MIN(originator_id) FROM stored_events
           UNION ALL SELECT (SELECT MIN(originator_id) FROM stored_events WHERE originator_id > name)
           FROM names WHERE name IS NOT NULL
       ) SELECT name FROM names WHERE name IS NOT NULL""",
    "SELECT campaign FROM notes WHERE kind = 'head'",
)


class SqlDatabase(Database, AggregateRecorder):
    def __init__(self, location: str) -> None:
        self.location, self.recorder = location, self
        self._mutex = RLock()

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self._query(
            "SELECT originator_version, topic, state FROM stored_events"
            " WHERE originator_id = ? AND originator_version > ? AND originator_version <= ?"
            f" ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?",
            *(originator_id, -1 if gt is None else gt, _ALL if lte is None else lte, limit or _ALL),
        )
        return [StoredEvent(originator_id, *row) for row in rows]

    def campaigns(self) -> list[str]:
        """Either table names them all, so damage to one does not stand in the way of a rescue."""
        names: set[str] = set()
        damage = None
        for listing in _LISTINGS:
            try:
                names.update(str(name) for (name,) in self._query(listing))
            except DamageError as error:
                damage = error
        if damage and not names:
            raise damage
        return sorted(names)

    def erase(self, campaign: str) -> None:
        """The one exception to growing: a restore, which has kept a copy."""
        self._query("DELETE FROM stored_events WHERE originator_id = ?", campaign)
        self._query("DELETE FROM notes WHERE campaign = ?", campaign)

    def length(self, campaign: str) -> int:
        """The position of the last row."""
        last = self.select_events(campaign, desc=True, limit=1)
        return last[0].originator_version if last else 0

    def read_metadata(self, campaign: str, kind: MetadataKind) -> bytes | None:
        found = self._query("SELECT state FROM notes WHERE campaign = ? AND kind = ?", campaign, kind)
        if not found:
            return None
        stored = found[0][0]
        if not isinstance(stored, bytes) or stored[:32] != sha256(stored[32:]).digest():
            raise DamageError(f"the {kind} note does not match its checksum")
        return stored[32:]

    def write_metadata(self, campaign: str, kind: MetadataKind, state: bytes) -> None:
        self._query(
            "INSERT INTO notes VALUES (?, ?, ?)"
            " ON CONFLICT (campaign, kind) DO UPDATE SET state = excluded.state",
            *(campaign, kind, sha256(state).digest() + state),
        )

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]:
        """All that is written inside is kept together or not at all. Other threads wait meanwhile."""

    def check_pages(self) -> None:
        """Check the engine's own structures, unless it does so as it reads. Raises `DamageError`."""

    @abstractmethod
    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        """Run one statement, in which `?` stands for each value."""


def newer_format(what: str, found: object) -> StorageError:
    return StorageError("newer_format", f"{what} has format {found}, from a newer Wound Ledger: upgrade.")


def no_ledger(location: str) -> StorageError:
    return StorageError("missing", f"There is no ledger at {location}.")
