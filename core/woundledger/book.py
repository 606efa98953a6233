"""A ledger: one database with any number of campaigns."""

from os import PathLike
from pathlib import Path
from typing import Self

from woundledger.campaign import Campaign
from woundledger.errors import RefusalError
from woundledger.store.sqlite import SQLiteDatabase


class Ledger:
    """Only one process at a time can have a file open for writing. Any number can read it."""

    def __init__(self, db: str | PathLike[str], *, read_only: bool = False, seed: int | None = None) -> None:
        """`seed` makes the dice that the ledger rolls repeatable."""
        self._database = SQLiteDatabase(Path(db), read_only=read_only)
        self._read_only = read_only
        self._seed = seed
        self._open: dict[str, Campaign] = {}

    def campaigns(self) -> list[str]:
        return self._database.campaigns()

    def campaign(self, name: str | None = None) -> Campaign:
        """By name; without one, the only campaign there is. A new name gives one that awaits `start`."""
        name = self._only_campaign() if name is None else name
        if not 0 < len(name) <= 256 or not name.isprintable():
            raise RefusalError("invalid_campaign", "A campaign's name is 1 to 256 printable characters.")
        if name not in self._open:
            if not self._read_only:
                self._database.claim(name)
            self._open[name] = Campaign(self._database, name, read_only=self._read_only, seed=self._seed)
        return self._open[name]

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _only_campaign(self) -> str:
        names = self.campaigns() or ["default"]
        if len(names) > 1:
            listed = ", ".join(map(repr, names))
            raise RefusalError("which_campaign", f"The ledger has several campaigns. Name one of: {listed}.")
        return names[0]
