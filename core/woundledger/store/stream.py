"""One campaign's entries in a database."""

from collections.abc import Iterable, Iterator

from woundledger.ledger.events import Entry
from woundledger.store.codec import GENESIS, StoredRow, damaged, from_rows, seal_of, to_rows
from woundledger.store.database import Database

PAGE = 2000
"""Rows read at a time."""
REMEMBERED = 4096
"""Entries kept in memory: a few evenings of play, which is what corrections mostly reach."""


class Stream:
    def __init__(self, database: Database, campaign: str, bounds: list[int] | None = None) -> None:
        self._database = database
        self._campaign = campaign
        self.bounds = bounds or [1]
        """Entry n has the rows from `bounds[n - 1]` up to `bounds[n]`."""
        self._remembered: dict[int, tuple[Entry, str]] = {}

    @property
    def version(self) -> int:
        return len(self.bounds) - 1

    def entry(self, number: int) -> Entry:
        return (self._remembered.get(number) or self._read(number))[0]

    def checksum(self, number: int) -> str:
        if number in self._remembered:
            return self._remembered[number][1]
        return seal_of(self._rows(self.bounds[number - 1], 1)[0]).checksum if number else GENESIS

    def append(self, entries: Iterable[Entry]) -> None:
        checksum, rows, sealed = self.checksum(self.version), [], []
        for entry in entries:
            own, checksum = to_rows(entry, checksum)
            rows += own
            sealed.append((entry, checksum, len(own)))
        self._database.append(self._campaign, self.bounds[-1], rows)
        for entry, checksum, size in sealed:
            self._extend(entry, checksum, size)

    def catch_up(self) -> Iterator[Entry]:
        """The entries that the database has and this stream has not seen, each checked against the chain."""
        checksum = self.checksum(self.version)
        rows: list[StoredRow] = []
        while page := self._database.read(self._campaign, self.bounds[-1] + len(rows), PAGE):
            rows, start = rows + page, 0
            while start < len(rows) and (end := start + 1 + seal_of(rows[start]).events) <= len(rows):
                entry, checksum = from_rows(rows[start:end], checksum)
                self._extend(entry, checksum, end - start)
                start = end
                yield entry
            del rows[:start]
        if rows:
            raise damaged("its last entry is cut short")

    def _read(self, number: int) -> tuple[Entry, str]:
        first, end = self.bounds[number - 1 : number + 1]
        return self._remember(*from_rows(self._rows(first, end - first), self.checksum(number - 1)))

    def _rows(self, first: int, count: int) -> list[StoredRow]:
        if len(rows := self._database.read(self._campaign, first, count)) < count:
            raise damaged("rows are missing")
        return rows

    def _extend(self, entry: Entry, checksum: str, size: int) -> None:
        self.bounds.append(self.bounds[-1] + size)
        self._remember(entry, checksum)

    def _remember(self, entry: Entry, checksum: str) -> tuple[Entry, str]:
        if len(self._remembered) >= REMEMBERED:
            self._remembered = dict(list(self._remembered.items())[REMEMBERED // 8 :])
        self._remembered[entry.number] = entry, checksum
        return entry, checksum
