"""What a campaign needs of a database."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from woundledger.store.codec import StoredRow


class Database(ABC):
    """A numbered run of rows for each campaign, and one snapshot. Raises nothing but `StorageError`."""

    @abstractmethod
    def campaigns(self) -> list[str]: ...

    @abstractmethod
    def claim(self, campaign: str) -> None:
        """Become the campaign's only writer, until `close`."""

    @abstractmethod
    def read(self, campaign: str, first: int, count: int) -> list[StoredRow]:
        """Up to `count` rows from position `first` on. Positions count from 1."""

    @abstractmethod
    def append(self, campaign: str, first: int, rows: Sequence[StoredRow]) -> None:
        """All of the rows or none. On return they are on disk."""

    @abstractmethod
    def read_snapshot(self, campaign: str) -> bytes | None: ...

    @abstractmethod
    def write_snapshot(self, campaign: str, snapshot: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
