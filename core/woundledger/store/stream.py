"""One campaign's entries in a database."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from woundledger.engine.events import Entry
from woundledger.errors import DamageError, StorageError
from woundledger.store.codec import GENESIS, StoredRow, seal, seal_of, unseal
from woundledger.store.database import Database
from woundledger.store.scan import Head, Progress, commits

REMEMBERED = 4096
"""Entries kept in memory: a few evenings of play, which is what corrections mostly reach."""

HELD = 32_768
"""Entries kept while a command is worked on: a hero's part in some thirty years of weekly play."""


class Stream:
    def __init__(self, database: Database, campaign: str, bounds: list[int] | None = None) -> None:
        self._database = database
        self._campaign = campaign
        self.bounds = bounds or [1]
        """Entry n has the rows from `bounds[n - 1]` up to `bounds[n]`."""
        self._remembered: OrderedDict[int, tuple[Entry, str]] = OrderedDict()
        self._room = REMEMBERED

    @property
    def version(self) -> int:
        return len(self.bounds) - 1

    @property
    def head(self) -> Head:
        return Head(self.version, self.checksum(self.version))

    def entry(self, number: int) -> Entry:
        return (self._remembered.get(number) or self._read(number))[0]

    def checksum(self, number: int) -> str:
        if number in self._remembered:
            return self._remembered[number][1]
        return seal_of(self._rows(number, 1)[0], number).checksum if number else GENESIS

    @contextmanager
    def holding(self) -> Iterator[None]:
        """A correction passes several times over what it reaches, and should read it only once."""
        self._room = HELD
        try:
            yield
        finally:
            self._room = REMEMBERED
            self._make_room()

    def append(self, entries: Iterable[Entry]) -> None:
        """If it raises, the entries may yet turn out to be stored. `catch_up` then finds them."""
        checksum, rows, written = self.checksum(self.version), [], []
        for entry in entries:
            sealed = seal(entry, checksum)
            checksum = sealed.checksum
            rows += sealed.rows()
            written.append((entry, checksum, len(sealed.events)))
        first = self.bounds[-1]
        try:
            self._database.append(self._campaign, first, rows)
        except StorageError as error:
            # The rows in the way are these very rows if only the server's reply was lost.
            if error.code != "conflict" or self._database.read(self._campaign, first, len(rows)) != rows:
                raise
        for entry, checksum, size in written:
            self._extend(entry, checksum, size)

    def catch_up(self, progress: Progress | None = None) -> Iterator[list[Entry]]:
        """The commits that the database has and this stream has not seen, each checked against the chain."""
        for commit in commits(self._database, self._campaign, self.head, self.bounds[-1], progress):
            entries = [sealed.entry() for sealed in commit]
            for entry, sealed in zip(entries, commit, strict=True):
                if entry.number != sealed.number:
                    raise DamageError(f"entry #{sealed.number} is out of order")
                self._extend(entry, sealed.checksum, len(sealed.events))
            yield entries

    def _read(self, number: int) -> tuple[Entry, str]:
        rows = self._rows(number, self.bounds[number] - self.bounds[number - 1])
        sealed = unseal(rows, number, self.checksum(number - 1))
        return self._remember(sealed.entry(), sealed.checksum)

    def _rows(self, number: int, count: int) -> list[StoredRow]:
        if len(rows := self._database.read(self._campaign, self.bounds[number - 1], count)) < count:
            raise DamageError(f"rows of entry #{number} are missing")
        return rows

    def _extend(self, entry: Entry, checksum: str, size: int) -> None:
        self.bounds.append(self.bounds[-1] + size)
        self._remember(entry, checksum)

    def _remember(self, entry: Entry, checksum: str) -> tuple[Entry, str]:
        self._remembered[entry.number] = entry, checksum
        self._make_room()
        return entry, checksum

    def _make_room(self) -> None:
        while len(self._remembered) > self._room:
            self._remembered.popitem(last=False)
