"""State is a fold: a combatant as first enrolled, evolved by the recorded outcome of each action on it."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from woundledger.engine.checkpoints import Checkpoints
from woundledger.engine.combatant import AnyCombatant, evolve, newcomer
from woundledger.engine.events import CombatantEnrolled, Entry
from woundledger.engine.index import START, Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import outcomes
from woundledger.rules.facts import Fact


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
    return newest or state_at(journal, combatant, end_of(index.version))


@until_next_write
def _state_then(journal: Journal, combatant: str, as_of: int) -> AnyCombatant:
    return state_at(journal, combatant, end_of(as_of), as_of)


def state_before(journal: Journal, combatant: str, number: int, as_of: int | None = None) -> AnyCombatant:
    return state_at(journal, combatant, journal.index.place(number), as_of)


def state_at(journal: Journal, combatant: str, cut: Place, as_of: int | None = None) -> AnyCombatant:
    """The combatant at a place in the fight, by the outcomes that stand now or stood at a version."""
    actions, checkpoints = journal.index.actions.get(combatant, []), journal.checkpoints
    wanted = journal.index.count_before(actions, cut)
    # Checkpoints follow today's outcomes, so they serve the past only where nothing has changed since.
    changed = _changed_since(journal, combatant, as_of)
    found = checkpoints.nearest(combatant, wanted, beyond=changed.stop - 1)
    found = found or checkpoints.nearest(combatant, min(wanted, changed.start - 1))
    if not found:
        arrival = journal.entry(journal.index.enrolments[combatant])
        found = 0, as_enrolled(journal, combatant, outcomes(journal, arrival, as_of)[combatant])
        if 0 not in changed:
            checkpoints.offer(found[1], 0, 0)
    position, state = found
    superseded = _superseded(journal, combatant, as_of or 0) if changed else checkpoints
    if changed and (found := superseded.nearest(combatant, wanted, beyond=position)):
        position, state = found
    while position < wanted:
        state = _as_recorded(journal, state, actions[position], as_of)
        position += 1
        (superseded if position in changed else checkpoints).offer(state, position, len(actions))
    return state


def walk(
    journal: Journal, combatant: str, stops: list[Place], as_of: int | None = None
) -> Iterator[AnyCombatant]:
    """The combatant at each of these places, in one pass."""
    if not stops:
        return
    index, actions = journal.index, journal.index.actions.get(combatant, [])
    state, position = state_at(journal, combatant, stops[0], as_of), index.count_before(actions, stops[0])
    for stop in stops:
        while position < len(actions) and index.place(actions[position]) < stop:
            state = _as_recorded(journal, state, actions[position], as_of)
            position += 1
        yield state


def as_enrolled(journal: Journal, combatant: str, facts: Sequence[Fact]) -> AnyCombatant:
    """By these facts of its first enrolment. Its sheet had what was first reported, even if amended."""
    entry, rules = journal.entry(journal.index.enrolments[combatant]), type(journal.rules())
    first, amended = entry.facts[combatant][0], facts[0]
    assert isinstance(first, CombatantEnrolled)
    assert isinstance(amended, CombatantEnrolled)
    state = newcomer(rules, amended)
    if amended is not first and (reported := newcomer(rules, first)).body.hp is not None:
        state = replace(state, sheet=reported.sheet)
    return step(journal, state, entry, ())


def step(journal: Journal, state: AnyCombatant, entry: Entry, facts: Sequence[Fact]) -> AnyCombatant:
    state = evolve(type(journal.rules()), state, facts)
    if entry.observed and entry.observed.target == state.id:
        return replace(state, sheet=state.sheet + entry.observed.change)
    return state


def reach(journal: Journal, correction: Entry, combatant: str) -> tuple[Place, Place]:
    """From where to where a correction may have made a difference to a combatant."""
    index = journal.index
    first = (
        START if index.enrolments[combatant] in correction.revisions else _first_revised(journal, correction)
    )
    settled = correction.settled.get(combatant)
    return first, index.place(settled) if settled else end_of(index.version)


@until_next_write
def _first_revised(journal: Journal, correction: Entry) -> Place:
    return min(map(journal.index.place, (*correction.revisions, correction.number)))


def _as_recorded(journal: Journal, state: AnyCombatant, number: int, as_of: int | None) -> AnyCombatant:
    if as_of is not None and number > as_of:
        return state  # It was still forgotten.
    entry = journal.entry(number)
    return step(journal, state, entry, outcomes(journal, entry, as_of).get(state.id, ()))


def _changed_since(journal: Journal, combatant: str, as_of: int | None) -> range:
    """The positions of its trail that the corrections after a version may have changed."""
    index = journal.index
    reworks = index.reworks.get(combatant, ())
    if as_of is None or not reworks or reworks[-1] <= as_of:
        return range(0)
    reaches, wanted = _reaches(journal, combatant), len(reworks) - bisect_right(reworks, as_of)
    while len(reaches) < wanted:
        own = _positions_changed(journal, combatant, reworks[-1 - len(reaches)])
        later = reaches[-1] if reaches else own
        reaches.append(range(min(own.start, later.start), max(own.stop, later.stop)))
    return reaches[wanted - 1]


@until_next_write
def _reaches(journal: Journal, combatant: str) -> list[range]:
    """`_changed_since` fills it: the positions changed by its last correction, its last two, and so on."""
    return []


def _positions_changed(journal: Journal, combatant: str, number: int) -> range:
    index, correction = journal.index, journal.entry(number)
    actions, (first, last) = index.actions.get(combatant, []), reach(journal, correction, combatant)
    start = 0 if first == START else index.count_before(actions, first) + 1
    is_settled = combatant in correction.settled
    return range(start, index.count_before(actions, last) if is_settled else len(actions) + 1)


def _superseded(journal: Journal, combatant: str, as_of: int) -> Checkpoints:
    """Those of a past that has been corrected since. Or each look at it would fold it all again."""
    reworks, kept = journal.index.reworks[combatant], journal.checkpoints.superseded
    era = bisect_right(reworks, as_of)
    was, checkpoints = kept.get(combatant) or (era, Checkpoints({}))
    for number in reworks[min(era, was) : max(era, was)]:
        checkpoints.forget(combatant, _positions_changed(journal, combatant, number).start)
    kept[combatant] = era, checkpoints
    return checkpoints
