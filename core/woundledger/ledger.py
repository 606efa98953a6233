"""`Ledger`: one database with any number of campaigns."""

from os import PathLike
from typing import Self

from woundledger.campaign import Campaign
from woundledger.errors import RefusalError
from woundledger.store.database import MemoryDatabase
from woundledger.store.location import connect, file_of
from woundledger.store.stored_journal import StoredJournal


class Ledger:
    """One process at a time can write to a file, or to a campaign in PostgreSQL. Any number can read.

    Threads can share a ledger, as long as each campaign is opened and used by one at a time.
    """

    def __init__(self, db: str | PathLike[str], *, read_only: bool = False, seed: int | None = None) -> None:
        """`db` is a path, a `postgresql://` URL or ":memory:". `seed` makes the ledger's dice repeatable."""
        self._database = MemoryDatabase() if db == ":memory:" else connect(db, read_only=read_only)
        self._db = file_of(db) or db
        self._read_only = read_only
        self._seed = seed
        self._open: dict[str, tuple[Campaign, StoredJournal]] = {}

    @property
    def location(self) -> str:
        """Where it is, fit to print: a URL comes without its password."""
        return self._database.location

    def campaigns(self) -> list[str]:
        return self._database.campaigns()

    def campaign(self, name: str | None = None) -> Campaign:
        """By name; without one, the only campaign there is. A new name gives one that awaits `start`."""
        name = only_campaign(self.campaigns()) if name is None else campaign_name(name)
        if name not in self._open:
            stored = StoredJournal(self._database, name, read_only=self._read_only)
            self._open[name] = Campaign(name, stored, seed=self._seed), stored
        return self._open[name][0]

    def release(self, name: str) -> None:
        """Drop a campaign from memory and let another bridge serve it. Its `Campaign` records no more."""
        if name in self._open:
            self._open.pop(name)[1].close()

    def close(self) -> None:
        try:
            for name in list(self._open):
                self.release(name)
        finally:
            self._database.close()

    def reopen(self) -> None:
        """After `close`, open whatever is in the ledger's place now. Campaigns must be asked for anew."""
        if not isinstance(self._database, MemoryDatabase):
            self._database = connect(self._db, read_only=self._read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def campaign_name(name: str) -> str:
    if not 0 < len(name) <= 256 or not name.isprintable():
        raise RefusalError("invalid_campaign", "A campaign's name is 1 to 256 printable characters.")
    return name


def only_campaign(names: list[str]) -> str:
    if len(names) > 1:
        listed = ", ".join(map(repr, names))
        raise RefusalError("which_campaign", f"The ledger has several campaigns. Name one of: {listed}.")
    return names[0] if names else "default"
