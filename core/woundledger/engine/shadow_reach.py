"""Which entries bear on a shadow of `without_secrets.py`, and from where to where."""

from collections.abc import Iterator

from woundledger.engine.events import Entry, OutcomeRevised
from woundledger.engine.index import START, Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import hits_awaiting
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import effects_of
from woundledger.engine.secrecy import is_secret, recast_at
from woundledger.engine.undoing import subject_of


def is_veiled(journal: Journal, number: int) -> bool:
    return number in journal.index.secrets and bool(
        is_secret(journal, number) or recast_at(journal, journal.entry(number))
    )


@until_next_write
def veiled_actions(journal: Journal, combatant: str | None) -> list[int]:
    """The actions on a combatant, or else on everyone, that players know otherwise than the GM."""
    numbers = journal.index.actions.get(combatant, []) if combatant else journal.of_kind("on_all")
    return [number for number in journal.index.secrets.keys() & numbers if is_veiled(journal, number)]


@until_next_write
def corrections_to(journal: Journal, combatant: str) -> list[tuple[int, Place]]:
    """The corrections that bear on a combatant, in order, each with a place from which it does."""
    index = journal.index
    everything = index.enrolments[combatant], *journal.of_kind("tables")
    numbers = *index.actions.get(combatant, ()), *journal.of_kind("on_all"), *everything
    return sorted(
        (later, START if number in everything else first_reached(journal, number))
        for number in index.revisions.keys() & numbers
        for later in _corrections(journal, number)
    )


@until_next_write
def last_touched(journal: Journal, combatant: str) -> int:
    """No later entry changes its past."""
    index = journal.index
    forgotten = index.places.keys() & journal.of_kind("on_all")
    corrections = (later for later, _ in corrections_to(journal, combatant)[-1:])
    return max((*index.actions.get(combatant, ()), *forgotten, *corrections), default=0)


def _corrections(journal: Journal, number: int) -> Iterator[int]:
    for later in journal.index.revisions.get(number, ()):
        yield later
        yield from _corrections(journal, later)


def first_reached(journal: Journal, number: int) -> Place:
    """An action's own place or, for damage that came late, that of its hit."""
    return min(map(journal.index.place, (number, *hits_awaiting(journal, journal.entry(number)))))


def last_changed(journal: Journal, entry: Entry) -> Place:
    """After this place, an entry has changed no action's wording, standing or tables."""
    named = [*map(journal.entry, entry.revisions)]
    if any(each.type == "tables" for each in named):
        return end_of(entry.number)
    changed = {number for each in (entry, *named) if each.type != "rewind" for number in each.revisions}
    changed |= {*entry.revisions, *[entry.number] * journal.is_action(entry)}
    actions = (
        each for each in changed | effects_of(journal, changed) if journal.is_action(journal.entry(each))
    )
    return max(map(journal.index.place, actions), default=START)


def secrets_corrected(journal: Journal, correction: Entry) -> set[int]:
    named = (
        subject_of(journal, journal.entry(number)).number
        for number, said in correction.revisions.items()
        if not all(isinstance(revision, OutcomeRevised) for revision in said)
    )
    secrets = {number for number in named if number in journal.index.secrets}
    return secrets | effects_of(journal, secrets)
