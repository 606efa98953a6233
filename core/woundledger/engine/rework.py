"""The one mechanism behind undo, redo, amend, rewind, a late answer and a forgotten action.

Take each affected combatant as it was just before the first changed action, run the rules over what
followed until it is as it was before, and record the outcomes that differ. There are no inverse operations.
"""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby

from msgspec.structs import replace

from woundledger.engine.apply_rules import apply_rules, enrolment, target_of
from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.commands import Enroll
from woundledger.engine.events import Entry, OutcomeRevised, ReworkSettled
from woundledger.engine.index import START, Place
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import hits_awaiting
from woundledger.engine.parse import parse
from woundledger.engine.revisions import effects_of, in_force, outcomes
from woundledger.engine.timeline import as_enrolled, state_at, step
from woundledger.errors import RefusalError, invalid
from woundledger.rules.actions import Action
from woundledger.rules.facts import Event, Fact


def rework(journal: Journal, changed: set[int], *, settles: bool = True) -> list[Event]:
    """The new outcomes, given the actions whose standing or wording the newest entry has just changed.

    `settles` stops at a creature's old state, which holds only while no outcome has been revised yet.
    """
    changed = changed | effects_of(journal, changed)
    changed |= {hit for number in changed for hit in hits_awaiting(journal, journal.entry(number))}
    affected: dict[str, list[int]] = {}
    for number in sorted(changed, key=journal.index.place):
        entry = journal.entry(number)
        target = target_of(action_in_force(journal, entry)[0])
        for combatant in {target: None, **outcomes(journal, entry)} if target else journal.index.enrolments:
            affected.setdefault(combatant, []).append(number)
    return [
        event
        for combatant, numbers in affected.items()
        for event in _rework_one(journal, combatant, numbers, settles)
    ]


def action_in_force(journal: Journal, entry: Entry, as_of: int | None = None) -> tuple[Action, bool]:
    """The entry's action as amended, and whether it stands."""
    command, stands = in_force(journal, entry, as_of)
    action = parse(command, journal.ruleset)
    assert isinstance(action, Action)
    return action, stands


def _rework_one(journal: Journal, combatant: str, changed: list[int], settles: bool) -> Iterator[Event]:
    index, was = journal.index, journal.version - 1
    arrival, own = index.enrolments[combatant], index.actions.get(combatant, [])
    cut = START if arrival in changed else index.place(changed[0])
    old, state = state_at(journal, combatant, cut, was), state_at(journal, combatant, cut)
    is_stirred = index.holds(own, journal.version)
    if arrival in changed and (revised := _enrolled_anew(journal, journal.entry(arrival))):
        yield revised
        state, is_stirred = as_enrolled(journal, combatant, revised.facts), True
    left = set(changed) - {arrival}
    if index.holds(own, journal.version):
        left.add(journal.version)  # Its sheet was observed, even if its damage went to another target.
    since = min(map(index.place, (arrival, *own[:1], *changed))) if arrival in changed else cut
    for entry in _from(journal, since, own, [each for each in changed if each != arrival]):
        if settles and not left and state == old:
            yield from [ReworkSettled(target=combatant, before=entry.number)] * is_stirred
            return
        facts = recorded = outcomes(journal, entry).get(combatant, ())
        if entry.number <= was:  # A forgotten action has only just been decided.
            facts, target = _outcome(journal, entry, state)
            # An action that comes over from another target is noted even if it does nothing yet.
            if facts != recorded or (target == combatant and not index.holds(own, entry.number)):
                yield OutcomeRevised(entry=entry.number, target=combatant, facts=facts)
                is_stirred = True
            old = step(journal, old, entry, recorded)
        state = step(journal, state, entry, facts)
        left.discard(entry.number)


def _from(journal: Journal, cut: Place, *shelves: list[int]) -> Iterator[Entry]:
    index = journal.index
    rests = (each[index.count_before(each, cut) :] for each in (*shelves, journal.of_kind("on_all")))
    return (journal.entry(number) for number, _ in groupby(merge(*rests, key=index.place)))


def _outcome(journal: Journal, entry: Entry, state: AnyCombatant) -> tuple[tuple[Fact, ...], str | None]:
    action, stands = action_in_force(journal, entry)
    target = target_of(action)
    try:
        applies = stands and target in (state.id, None)
        return (apply_rules(journal, entry, action, state, journal.secret) if applies else ()), target
    except RefusalError:
        return (), target  # Had it been sent into this state, it would have been refused, and done nothing.


def _enrolled_anew(journal: Journal, entry: Entry) -> OutcomeRevised[Fact] | None:
    enroll, _ = action_in_force(journal, entry)
    assert isinstance(enroll, Enroll)
    try:
        enrolled = enrolment(journal.rules_for(entry), enroll, None)
    except RefusalError as refusal:
        raise invalid(f"That would leave the enrolment #{entry.number} invalid. {refusal}") from None
    facts = (replace(enrolled, action=entry.header.id, target=enroll.combatant),)
    if facts == outcomes(journal, entry)[enroll.combatant]:
        return None
    return OutcomeRevised(entry=entry.number, target=enroll.combatant, facts=facts)
