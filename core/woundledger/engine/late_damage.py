"""Damage that arrives after its hit, as an `adjust` whose `cause` is that hit.

Rules that judge a hit by its damage count that damage as dealt at the hit. So the hit is decided again
whenever such an entry is recorded or corrected, and its wound stays its own.
"""

from collections.abc import Iterator

from woundledger.engine.events import ActionAmended, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.parse import parse
from woundledger.engine.revisions import in_force, revisions
from woundledger.engine.secrecy import is_secret, recast_at
from woundledger.rules.actions import Adjustment
from woundledger.rules.interface import LateDamage


def late_damage(
    journal: Journal, hit: Entry, target: str, as_of: int | None = None, *, public: bool = False
) -> LateDamage:
    """With `public`, as players know it."""
    index, version = journal.index, journal.version if as_of is None else as_of
    here = index.place(hit.number)

    def arrivals(numbers: list[int]) -> Iterator[tuple[int, int, Adjustment]]:
        for entry in map(journal.entry, sorted(numbers, key=index.place)):
            if entry.type != "adjust" or entry.number > version or index.place(entry.number) < here:
                continue
            if public and is_secret(journal, entry.number):
                continue
            read_at = max(version, recast_at(journal, entry)) if public else version
            command, stands = in_force(journal, entry, read_at)
            if stands and command.get("cause") and command["target"] == target:
                cause, _ = in_force(journal, blow := journal.find(command["cause"]), read_at)
                if cause["type"] == "hit" and cause["target"] == target:
                    adjustment = parse(command, journal.ruleset)
                    assert isinstance(adjustment, Adjustment)
                    yield entry.number, blow.number, adjustment

    own = [each for each in arrivals(index.effects.get(hit.number, [])) if each[1] == hit.number]
    if not own:
        return LateDamage()
    last = index.place(own[-1][0])
    between = {*range(here[0], last[0]), *journal.of_kind("inserted")}
    others = arrivals([number for number in between if here < index.place(number) < last])
    earlier = (adjustment for _, cause, adjustment in others if index.place(cause) < here)
    return LateDamage(tuple(adjustment for *_, adjustment in own), tuple(earlier))


def hits_awaiting(journal: Journal, entry: Entry) -> set[int]:
    """The earlier hits that an entry is, or ever was, the damage of."""
    if entry.type != "adjust":
        return set()
    amended = (each.changes for _, each in revisions(journal, entry) if isinstance(each, ActionAmended))
    causes = (journal.find(each["cause"]) for each in (entry.header.command, *amended) if each.get("cause"))
    place = journal.index.place
    return {
        cause.number
        for cause in causes
        if cause.type in ("hit", "miss") and place(cause.number) < place(entry.number)
    }


def is_awaited(journal: Journal, entry: Entry) -> bool:
    """Whether it is the damage of a hit that is judged by its damage."""
    hits = map(journal.entry, hits_awaiting(journal, entry))
    return any(journal.rules_for(hit).waits_for_damage for hit in hits)
