"""Reads a campaign's entries in order, checking each checksum, up to the first damage."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from woundledger.errors import DamageError
from woundledger.store.codec import GENESIS, Sealed, StoredRow, seal_of, unseal
from woundledger.store.database import Database

PAGE = 500
"""Rows read or copied at a time."""

Progress = Callable[[int, int | None], object]
"""Is told how many entries are done, and of how many if that is known."""


class Head(NamedTuple):
    """How far a history goes. A chain cannot show that its end was cut off, so this is saved apart."""

    version: int = 0
    checksum: str = GENESIS


def saved_head(database: Database, campaign: str) -> Head:
    """The history goes at least this far. Read it before the rows, for a writer may be adding to them."""
    with suppress(DamageError, msgspec.DecodeError):  # The rows can do without it.
        if stored := database.read_metadata(campaign, "head"):
            return msgspec.json.decode(stored, type=Head)
    return Head()


def save_head(database: Database, campaign: str, head: Head) -> None:
    database.write_metadata(campaign, "head", msgspec.json.encode(head))


def commits(
    database: Database,
    campaign: str,
    after: Head | None = None,
    first: int = 1,
    progress: Progress | None = None,
) -> Iterator[list[Sealed]]:
    """Entries as they were committed: one at a time, or a batch with its members.

    `first` is the row that follows `after`. Raises `DamageError` after the last commit that is whole.
    """
    after, saved = after or Head(), saved_head(database, campaign)
    for commit in whole_batches(_entries(_rows(database, campaign, first), after, saved)):
        yield commit
        if progress:
            progress(commit[-1].number, max(saved.version, commit[-1].number))


def whole_batches(entries: Iterable[Sealed]) -> Iterator[list[Sealed]]:
    together: list[Sealed] = []
    reach = 0
    for entry in entries:
        together.append(entry)
        reach = max(reach, entry.reach())
        if entry.number == reach:
            yield together
            together = []
    if together:
        raise DamageError(f"the batch #{together[0].number} is cut short")


def _entries(stored: Iterable[StoredRow], after: Head, saved: Head) -> Iterator[Sealed]:
    version, checksum = after
    rows: list[StoredRow] = []
    for row in stored:
        if not rows:
            following = seal_of(row, version + 1).events
        rows.append(row)
        if len(rows) > following:
            entry = unseal(rows, version + 1, checksum)
            version, checksum, rows = entry.number, entry.checksum, []
            if version == saved.version and checksum != saved.checksum:
                raise DamageError(f"entry #{version} is not the one that was recorded")
            yield entry
    if rows:
        raise DamageError(f"entry #{version + 1} is cut short")
    if version < saved.version:
        raise DamageError(f"its end is cut off: it had {saved.version} entries, and has {version}")


def _rows(database: Database, campaign: str, first: int) -> Iterator[StoredRow]:
    size = PAGE
    while True:
        try:
            page = database.read(campaign, first, size)
        except DamageError:
            if size == 1:
                raise
            size //= 2  # Close in on the damage, so that every row before it is saved.
            continue
        if not page:
            return
        first += len(page)
        yield from page
