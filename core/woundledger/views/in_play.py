"""Who is in play. Most of a long campaign's creatures are foes of earlier evenings, whom nobody retired."""

from collections.abc import Iterator

from woundledger.engine.corrections import reworked
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import in_force
from woundledger.engine.timeline import state_of

RECENT = 200
"""How many entries a foe stays in play after its last part in one: about an evening."""


def in_play(journal: Journal, as_of: int | None = None) -> set[str]:
    """The party, and whoever has had a part of its own in a recent entry. Some may have retired."""
    version = journal.version if as_of is None else as_of
    recent = map(journal.entry, range(max(version - RECENT, 0) + 1, version + 1))
    named = {each for entry in recent for each in named_by(journal, entry, version)}
    return named.union(party(journal, version))


def party(journal: Journal, as_of: int) -> Iterator[str]:
    for number in journal.of_kind("party"):
        combatant = journal.entry(number).header.command["combatant"]
        if number <= as_of and state_of(journal, combatant, as_of).side == "party":
            yield combatant


def named_by(journal: Journal, entry: Entry, as_of: int | None = None) -> Iterator[str]:
    """Those whom an action names, or whose actions a correction names. Time that passes names nobody."""
    for each in (entry, *map(journal.entry, entry.revisions.keys() - {entry.number})):
        command, _ = in_force(journal, each, as_of)
        yield from filter(None, map(command.get, ("combatant", "target", "attacker")))


def changed_by(entry: Entry) -> Iterator[str]:
    yield from entry.facts
    yield from reworked(entry)
    if entry.observed:
        yield entry.observed.target
