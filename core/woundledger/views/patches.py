"""What differs between two published values, in the form that a lean client applies."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from woundledger.engine.corrections import reworked
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.timeline import present, state_of
from woundledger.rules.values import Json
from woundledger.views.state import Pending, State, state_among


class Splice(Struct, frozen=True):
    at: int
    """In the list as the splices before this one have left it."""
    drop: int
    add: list[Any]


class ListPatch(Struct, frozen=True):
    splices: list[Splice]


class StatePatch(Struct, frozen=True):
    """From the whole state as it is to the one that a correction would lead to."""

    combatants: dict[str, Json]
    retired: list[str]
    opened: list[Pending]
    """The choices that would be new or different."""
    closed: list[str]
    """The actions whose choices would be gone."""


def state_patch(journal: Journal, correction: Entry) -> StatePatch:
    if not journal.is_drafted(correction.number):
        return StatePatch({}, [], [], [])  # Its id is that of a correction that has been recorded.
    since, stirred = correction.number - 1, set(reworked(correction))
    if journal.rules(since) is not journal.rules():
        stirred.update(present(journal))
    for each in list(stirred):
        # A creature that takes or gives up a name can renumber its namesakes.
        names = {state_of(journal, each, as_of).name for as_of in (since, None)}
        for shelf in (journal.index.names, journal.index.later_names) if len(names) > 1 else ():
            namesakes = (journal.entry(number) for name in names for number in shelf.get(name, ()))
            stirred.update(entry.header.command["combatant"] for entry in namesakes)
    old, new = (_part(journal, stirred, as_of) for as_of in (since, None))
    patches = {each: patch(old.combatants.get(each), now) for each, now in new.combatants.items()}
    was_open, is_open = ({choice.action: choice for choice in each.pending} for each in (old, new))
    return StatePatch(
        {each: fields for each, fields in patches.items() if fields},
        [each for each in old.combatants if each not in new.combatants],
        [choice for action, choice in is_open.items() if was_open.get(action) != choice],
        [action for action in was_open if action not in is_open],
    )


def _part(journal: Journal, combatants: set[str], as_of: int | None) -> State:
    states = (state_of(journal, each, as_of) for each in sorted(combatants))
    return state_among(journal, [each for each in states if not each.retired], as_of)


def patch(old: Struct | None, new: Struct) -> Json:
    """The fields that differ, or all of them if there is no old value. Empty if nothing differs."""
    if old is None:
        return asdict(new)
    return {
        name: list_patch(was, value) if _is_list(was) and _is_list(value) else value
        for name, was, value in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True)
        if value != was
    }


def list_patch(old: Sequence[object], new: Sequence[object]) -> ListPatch:
    """Short for lists that gain, lose and alter items but do not reorder them, and right for any."""
    splices: list[Splice] = []
    passed = 0
    added: list[object] = []
    for place, item in enumerate(new):
        try:
            found = old.index(item, passed)
        except ValueError:
            added.append(item)
            continue
        if added or found > passed:
            splices.append(Splice(place - len(added), found - passed, added))
            added = []
        passed = found + 1
    if added or passed < len(old):
        splices.append(Splice(len(new) - len(added), len(old) - passed, added))
    return ListPatch(splices)


def _is_list(value: object) -> bool:
    return isinstance(value, (list, tuple))
