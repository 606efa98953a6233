"""State is a fold: a combatant as first enrolled, evolved by the recorded outcome of each action on it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from woundledger.engine.combatant import AnyCombatant, evolve, newcomer
from woundledger.engine.events import CombatantEnrolled, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import outcomes


def present(journal: Journal, as_of: int | None = None) -> Mapping[str, AnyCombatant]:
    """Everyone who is enrolled and has not retired."""
    if as_of is not None and as_of < journal.version:
        enrolled = (each for each, number in journal.index.enrolments.items() if number <= as_of)
        states = (state_of(journal, each, as_of) for each in enrolled)
        return {state.id: state for state in states if not state.retired}
    checkpoints = journal.checkpoints
    for each in checkpoints.stale:
        if each in journal.index.enrolments and not (state := state_of(journal, each)).retired:
            checkpoints.present[each] = state
        else:
            checkpoints.present.pop(each, None)
    checkpoints.stale.clear()
    return checkpoints.present


def state_of(journal: Journal, combatant: str, as_of: int | None = None) -> AnyCombatant:
    """The combatant now, or as the table saw it at a version."""
    index = journal.index
    if as_of is not None and as_of < index.version:
        return _state_then(journal, combatant, as_of)
    newest = journal.checkpoints.at(combatant, len(index.actions.get(combatant, ())))
    return newest or state_before(journal, combatant, index.version + 1)


@until_next_write
def _state_then(journal: Journal, combatant: str, as_of: int) -> AnyCombatant:
    return state_before(journal, combatant, as_of + 1, as_of)


def state_before(journal: Journal, combatant: str, number: int, as_of: int | None = None) -> AnyCombatant:
    """The combatant just before an entry, by the outcomes that stand now or stood at a version."""
    actions = journal.index.actions.get(combatant, ())
    wanted = bisect_left(actions, number)
    # Checkpoints follow today's outcomes, so they serve the past only up to the first that has changed since.
    shared = min(wanted, _first_changed(journal, combatant, as_of))
    position, state = journal.checkpoints.nearest(combatant, shared) or (0, _as_enrolled(journal, combatant))
    while position < wanted:
        state = _step(journal, state, journal.entry(actions[position]), as_of)
        position += 1
        if position <= shared:
            journal.checkpoints.offer(state, position, len(actions))
    return state


def walk(
    journal: Journal, combatant: str, stops: list[int], as_of: int | None = None
) -> Iterator[AnyCombatant]:
    """The combatant just before each of these entries, in one pass."""
    if not stops:
        return
    actions = journal.index.actions.get(combatant, ())
    state, position = state_before(journal, combatant, stops[0], as_of), bisect_left(actions, stops[0])
    for stop in stops:
        while position < len(actions) and actions[position] < stop:
            state = _step(journal, state, journal.entry(actions[position]), as_of)
            position += 1
        yield state


def _as_enrolled(journal: Journal, combatant: str) -> AnyCombatant:
    entry = journal.entry(journal.index.enrolments[combatant])
    enrolled = entry.facts[combatant][0]
    assert isinstance(enrolled, CombatantEnrolled)
    state = _observe(newcomer(type(journal.rules()), enrolled), entry)
    journal.checkpoints.offer(state, 0, 0)
    return state


def _step(journal: Journal, state: AnyCombatant, entry: Entry, as_of: int | None) -> AnyCombatant:
    facts = outcomes(journal, entry, as_of).get(state.id, ())
    return _observe(evolve(type(journal.rules()), state, facts), entry)


def _observe(state: AnyCombatant, entry: Entry) -> AnyCombatant:
    if entry.observed and entry.observed.target == state.id:
        return replace(state, sheet=state.sheet + entry.observed.change)
    return state


def _first_changed(journal: Journal, combatant: str, as_of: int | None) -> int:
    """The position of the earliest of its actions that a correction after this version may have reworked."""
    actions = journal.index.actions.get(combatant, ())
    reworks = journal.index.reworks.get(combatant, ())
    if as_of is None or not reworks or reworks[-1] <= as_of:
        return len(actions)
    earliest = min(min(journal.entry(number).revisions) for number in reworks[bisect_right(reworks, as_of) :])
    return bisect_left(actions, earliest)
