"""The encounter and round of each entry. Its header has them, until an earlier marker is undone or redone."""

from bisect import bisect_right
from heapq import merge
from typing import NamedTuple

from woundledger.engine.events import Entry
from woundledger.engine.index import Numbers
from woundledger.engine.journal import Journal, Kind
from woundledger.engine.memo import until_next_write


class Moment(NamedTuple):
    encounter: int | None = None
    """The number of the entry that began it."""
    round: int | None = None


def moment_of(journal: Journal, entry: Entry, as_of: int | None = None) -> Moment:
    """Of a forgotten action, it is that of where it was put."""
    if entry.is_inserted:
        entry = journal.entry(journal.index.place(entry.number)[0])
        if entry.type == "round":
            return moment_after(journal, entry.number - 1, as_of)
    return moment_after(journal, entry.number - (entry.type == "end"), as_of)


def moment_after(journal: Journal, version: int, as_of: int | None = None) -> Moment:
    if not version:
        return Moment()
    if (lapses := journal.of_kind("lapse")) and lapses[-1] >= version:
        return _traced(journal, version, as_of)
    entry = journal.entry(version)
    return Moment() if entry.type == "end" else Moment(entry.header.encounter, entry.header.round)


@until_next_write
def standing(journal: Journal, kind: Kind) -> Numbers:
    """The markers of a kind that have not been undone."""
    numbers, index = journal.of_kind(kind), journal.index
    return [each for each in numbers if not index.has_lapsed(each)] if index.lapses else numbers


def _traced(journal: Journal, version: int, as_of: int | None) -> Moment:
    begun, ended = (_latest(journal, kind, version, as_of) for kind in ("begin", "end"))
    encounter, in_round = (begun, 1) if begun > ended else (None, None)
    shelves = journal.of_kind("round"), journal.of_kind("jump")
    since = (own[bisect_right(own, max(begun, ended)) : bisect_right(own, version)] for own in shelves)
    for entry in map(journal.entry, merge(*since)):
        if entry.type in ("rewind", "redo"):
            in_round = entry.header.round
        elif not journal.index.has_lapsed(entry.number, as_of):
            in_round = entry.header.command.get("round") or (in_round or 0) + 1
    return Moment(encounter, in_round)


def _latest(journal: Journal, kind: Kind, version: int, as_of: int | None) -> int:
    numbers = journal.of_kind(kind)
    earlier = (numbers[place] for place in reversed(range(bisect_right(numbers, version))))
    return next((each for each in earlier if not journal.index.has_lapsed(each, as_of)), 0)
