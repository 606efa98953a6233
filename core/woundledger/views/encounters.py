"""The campaign's fights."""

from bisect import bisect_left
from datetime import datetime

from msgspec import Struct

from woundledger.engine.course import moment_after, standing
from woundledger.engine.journal import Journal
from woundledger.views.names import encounter_name


class Encounter(Struct, frozen=True):
    number: int
    """Of the entry that began it."""
    last: int
    """The number of its last entry so far."""
    name: str
    alias: str
    began: datetime
    ended: datetime | None
    rounds: int


def encounters(journal: Journal, first: int = 0) -> list[Encounter]:
    """All, or from a place in that list on: -1 is the latest alone."""
    begins, ends = standing(journal, "begin")[first:], standing(journal, "end")
    found = []
    for number, following in zip(begins, [*begins[1:], journal.version + 1], strict=False):
        # One that nobody ended lasts until the next begins.
        last = journal.entry(min([following - 1, *ends[(place := bisect_left(ends, number)) : place + 1]]))
        over = last.number in ends[place : place + 1] or following <= journal.version
        name, alias = (encounter_name(journal, number, for_players=each) for each in (False, True))
        began = journal.entry(number).header.at
        ended = last.header.at if over else None
        rounds = moment_after(journal, last.number - (last.type == "end")).round
        found.append(Encounter(number, last.number, name, alias, began, ended, rounds or 1))
    return found
