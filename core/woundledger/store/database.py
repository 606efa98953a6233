"""`Database`: the storage interface, with all that its backends share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from hashlib import sha256
from typing import Any, Literal, Self

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from woundledger.errors import DamageError, StorageError
from woundledger.store.codec import StoredRow

MetadataKind = Literal["head", "snapshot"]

METADATA_TABLE = (
    "CREATE TABLE notes (campaign TEXT, kind TEXT, state {bytes} NOT NULL, PRIMARY KEY (campaign, kind))"
)
_LISTINGS = (
    # One step down the index a name, where DISTINCT would read every row.
    """WITH RECURSIVE names (name) AS (
           SELECT MIN(originator_id) FROM stored_events
           UNION ALL SELECT (SELECT MIN(originator_id) FROM stored_events WHERE originator_id > name)
           FROM names WHERE name IS NOT NULL
       ) SELECT name FROM names WHERE name IS NOT NULL""",
    "SELECT campaign FROM notes WHERE kind = 'head'",
)


class Database(ABC):
    """For each campaign, a numbered run of rows that only grows, and metadata that can be replaced.

    Any thread may call it. It raises nothing but `StorageError`.
    """

    location: str
    """For people. It holds no password."""
    _recorder: AggregateRecorder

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

    def read(self, campaign: str, first: int, count: int) -> list[StoredRow]:
        """Up to `count` rows from position `first` on, stopping short of a gap. Positions count from 1."""
        rows: list[StoredRow] = []
        for position, event in enumerate(self._select(campaign, first, count), first):
            if event.originator_version != position:
                if rows:
                    break
                raise DamageError(f"there is a gap at row {first}")
            rows.append(StoredRow(event.topic, event.state))
        return rows

    def append(self, campaign: str, first: int, rows: Sequence[StoredRow]) -> None:
        """All of the rows or none, and on disk on return. A position that is taken is a `conflict`."""
        self._raise_format()
        self._insert(campaign, [StoredEvent(campaign, n, *row) for n, row in enumerate(rows, first)])

    def erase(self, campaign: str) -> None:
        """The one exception to growing: a restore, which has kept a copy."""
        self._query("DELETE FROM stored_events WHERE originator_id = ?", campaign)
        self._query("DELETE FROM notes WHERE campaign = ?", campaign)

    def length(self, campaign: str) -> int:
        """The position of the last row."""
        last = self._query(
            "SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?", campaign
        )
        return int(last[0][0] or 0)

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
    def _raise_format(self) -> None:
        """Mark an older ledger with this release's format, so that older releases refuse it whole."""

    @abstractmethod
    def claim(self, campaign: str) -> None:
        """Become the campaign's only writer, until `release` or `close`. If another is, it is `locked`."""

    @abstractmethod
    def release(self, campaign: str) -> None: ...

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]:
        """All that is written inside is kept together or not at all. Other threads wait meanwhile."""

    @abstractmethod
    def check_pages(self) -> None:
        """Have the engine check its own structures, where it can. Raises `DamageError`."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _select(self, campaign: str, first: int, count: int) -> Sequence[StoredEvent]:
        return self._recorder.select_events(campaign, gt=first - 1, limit=count)

    @abstractmethod
    def _insert(self, campaign: str, events: Sequence[StoredEvent]) -> None: ...

    @abstractmethod
    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        """Run one statement, in which `?` stands for each value."""


def newer_format(what: str, found: object) -> StorageError:
    return StorageError("newer_format", f"{what} has format {found}, from a newer Wound Ledger: upgrade.")


def no_ledger(location: str) -> StorageError:
    return StorageError("missing", f"There is no ledger at {location}.")


def conflict(location: str) -> StorageError:
    return StorageError("conflict", f"Something else has written to this campaign in {location}. Try again.")
