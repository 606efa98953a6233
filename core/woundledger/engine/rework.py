"""The one mechanism behind undo, redo, amend, rewind and a late answer.

Take each affected combatant as it was just before the first changed action, run the rules over what
followed, and record the outcomes that differ. There are no inverse operations.
"""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import merge
from itertools import groupby

from woundledger.engine.apply_rules import apply_rules, target_of
from woundledger.engine.combatant import evolve
from woundledger.engine.events import Entry, OutcomeRevised
from woundledger.engine.journal import Journal
from woundledger.engine.parse import parse
from woundledger.engine.revisions import effects_of, in_force, outcomes
from woundledger.engine.timeline import state_before
from woundledger.errors import RefusalError
from woundledger.rules.actions import Action
from woundledger.rules.facts import Fact


def rework(journal: Journal, changed: set[int]) -> list[OutcomeRevised[Fact]]:
    """The new outcomes, given the actions whose standing or wording has just changed."""
    changed = changed | effects_of(journal, changed)
    affected: dict[str, list[int]] = {}
    for number in sorted(changed):
        entry = journal.entry(number)
        target = target_of(action_in_force(journal, entry)[0])
        for combatant in {target: None, **outcomes(journal, entry)} if target else journal.index.enrolments:
            affected.setdefault(combatant, []).append(number)
    return [
        revised
        for combatant, numbers in affected.items()
        for revised in _rework_one(journal, combatant, numbers)
    ]


def action_in_force(journal: Journal, entry: Entry, as_of: int | None = None) -> tuple[Action, bool]:
    """The entry's action as amended, and whether it stands."""
    command, stands = in_force(journal, entry, as_of)
    action = parse(command, journal.ruleset)
    assert isinstance(action, Action)
    return action, stands


def _rework_one(journal: Journal, combatant: str, changed: list[int]) -> Iterator[OutcomeRevised[Fact]]:
    first = changed[0]
    own, on_all = journal.index.actions.get(combatant, []), journal.of_kind("on_all")
    own = own[bisect_left(own, first) :]
    arrivals = set(changed).difference(own)
    state = state_before(journal, combatant, first)
    for number, _ in groupby(merge(changed, own, on_all[bisect_left(on_all, first) :])):
        entry = journal.entry(number)
        action, stands = action_in_force(journal, entry)
        target = target_of(action)
        applies = stands and target in (combatant, None)
        try:
            facts = apply_rules(journal, entry, action, state, journal.secret) if applies else ()
        except RefusalError:
            facts = ()  # Had it been sent into this state, it would have been refused, and done nothing.
        # An action that comes over from another target is noted even if it does nothing yet.
        if facts != outcomes(journal, entry).get(combatant, ()) or (
            number in arrivals and target == combatant
        ):
            yield OutcomeRevised(entry=number, target=combatant, facts=facts)
        state = evolve(type(journal.rules()), state, facts)
