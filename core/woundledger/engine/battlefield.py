"""The map. Any action or marker may say where everyone stands, and its entry stores what is new of that.

A move therefore has no entry of its own, and nothing to undo: like a change of a sheet, it was observed.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from woundledger.engine.events import Entry, PlanDrawn, TokensMoved
from woundledger.engine.index import Numbers
from woundledger.engine.journal import Journal
from woundledger.rules.battlefield import Battlefield, Plan, TokenPlace
from woundledger.rules.facts import Event


class Standing:
    """Who stands where, as the moves of one encounter add up."""

    def __init__(self) -> None:
        self.scene: str | None = None
        self.places: dict[str, TokenPlace] = {}

    def follow(self, entry: Entry) -> None:
        moved = entry.event(TokensMoved)
        kept = self.places if moved.scene == self.scene else {}
        self.scene, self.places = moved.scene, kept | {each.who: each for each in moved.places}


class _Newest:
    """A cache of the standing that a new entry is compared with."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._standing, self._next = journal, Standing(), 0

    def before(self, entry: Entry) -> Standing:
        if entry.type == "begin":
            return Standing()
        if (start := fresh_start(self._journal, entry.number)) >= self._next:
            self._standing, self._next = Standing(), start
        for number in moves_between(self._journal, self._next, entry.number - 1):
            self._standing.follow(self._journal.entry(number))
        self._next = entry.number
        return self._standing


def news_of(journal: Journal, entry: Entry, seen: Battlefield) -> Iterator[Event]:
    if seen.plan and seen.plan != plan_of(journal, seen.scene, entry.number):
        yield PlanDrawn(scene=seen.scene, plan=seen.plan)
    known = journal.cache(_Newest).before(entry)
    is_elsewhere = seen.scene != known.scene
    places = {each.who: each for each in seen.places}.values()
    moved = tuple(each for each in places if is_elsewhere or known.places.get(each.who) != each)
    if moved or is_elsewhere:
        yield TokensMoved(scene=seen.scene, places=moved)


def fresh_start(journal: Journal, number: int) -> int:
    """The latest `begin` up to an entry, undone or not, or 0. No move before it is needed after it."""
    begins = journal.of_kind("begin")
    return begins[place - 1] if (place := bisect_right(begins, number)) else 0


def moves_between(journal: Journal, first: int, last: int) -> Numbers:
    moves = journal.of_kind("moved")
    return moves[bisect_left(moves, first) : bisect_right(moves, last)]


def plan_of(journal: Journal, scene: str, version: int) -> Plan | None:
    drawn = journal.index.plans.get(scene, [])
    place = bisect_right(drawn, version)
    return journal.entry(drawn[place - 1]).event(PlanDrawn).plan if place else None
