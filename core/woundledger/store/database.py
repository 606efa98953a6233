"""`Database`: the storage interface, and the database that lives in memory."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, Self

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent
from eventsourcing.popo import POPOAggregateRecorder

from woundledger.errors import DamageError, StorageError
from woundledger.store.codec import StoredRow

MetadataKind = Literal["head", "snapshot"]


class ConflictError(StorageError, IntegrityError):
    """A position is taken. `eventsourcing` expects an `IntegrityError` of a recorder then."""

    def __init__(self, location: str) -> None:
        super().__init__("conflict", f"Something else has written to this campaign in {location}. Try again.")
        self.args = (location,)


class Database(ABC):
    """For each campaign, a numbered run of rows that only grows, and metadata that can be replaced.

    Any thread may call it. It raises nothing but `StorageError`.
    """

    location: str
    """For people. It holds no password."""
    recorder: AggregateRecorder

    def read(self, campaign: str, first: int, count: int) -> list[StoredRow]:
        """Up to `count` rows from position `first` on, stopping short of a gap. Positions count from 1."""
        rows: list[StoredRow] = []
        events = self.recorder.select_events(campaign, gt=first - 1, limit=count)
        for position, event in enumerate(events, first):
            if event.originator_version != position:
                if rows:
                    break
                raise DamageError(f"there is a gap at row {first}")
            rows.append(StoredRow(event.topic, event.state))
        return rows

    def append(self, campaign: str, first: int, rows: Sequence[StoredRow]) -> None:
        """All of the rows or none, and on disk on return. A position that is taken is a `conflict`."""
        try:
            self.recorder.insert_events([StoredEvent(campaign, n, *row) for n, row in enumerate(rows, first)])
        except IntegrityError:
            raise ConflictError(self.location) from None

    @abstractmethod
    def campaigns(self) -> list[str]: ...

    @abstractmethod
    def read_metadata(self, campaign: str, kind: MetadataKind) -> bytes | None: ...

    @abstractmethod
    def write_metadata(self, campaign: str, kind: MetadataKind, state: bytes) -> None: ...

    def claim(self, campaign: str) -> None:  # noqa: B027
        """Become the campaign's only writer, until `release` or `close`. If another is, it is `locked`."""

    def release(self, campaign: str) -> None:  # noqa: B027
        """Let another write to the campaign, where claims are by campaign."""

    def close(self) -> None:  # noqa: B027
        """Let go of all that it holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class MemoryDatabase(Database):
    location = ":memory:"

    def __init__(self) -> None:
        self.recorder = POPOAggregateRecorder()
        self._metadata: dict[tuple[str, MetadataKind], bytes] = {}

    def campaigns(self) -> list[str]:
        """A campaign's head is saved with its first entry."""
        return sorted({campaign for campaign, _ in list(self._metadata)})

    def read_metadata(self, campaign: str, kind: MetadataKind) -> bytes | None:
        return self._metadata.get((campaign, kind))

    def write_metadata(self, campaign: str, kind: MetadataKind, state: bytes) -> None:
        self._metadata[campaign, kind] = state
