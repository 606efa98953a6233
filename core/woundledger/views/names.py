"""What creatures and encounters are called. Of several with one name, the second is "Goblin 2", and so on."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial
from heapq import merge

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import EncounterBegun
from woundledger.engine.index import START, Numbers
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import as_amended
from woundledger.engine.secrecy import as_known, is_secret
from woundledger.engine.sightings import NEVER, first_sightings
from woundledger.engine.timeline import state_at, state_of


def label(journal: Journal, combatant: AnyCombatant, as_of: int | None = None) -> str:
    """Its name for the GM."""
    shelves = journal.index.names

    def name_of(other: str) -> str:
        return state_of(journal, other, as_of).name

    namesakes = _bearers(journal, shelves, combatant.name, name_of, lambda each: each.name, as_of)
    place = bisect_left(namesakes, journal.index.enrolments[combatant.id]) + 1
    return _numbered(combatant.name, place, shelves, as_of)


def label_of(journal: Journal, combatant: str, as_of: int | None = None) -> str:
    return label(journal, state_of(journal, combatant, as_of), as_of)


def known_as(journal: Journal, combatant: str) -> str:
    """Its name for players, today. A foe without an alias is only a number: its name may be the surprise."""
    index = journal.index
    if (name := _public_name_of(journal, combatant)) is None:
        return f"Foe {_known_place(journal, None, index.foes[combatant])}"
    return _numbered(name, _known_place(journal, name, index.enrolments[combatant]), index.public_names)


def encounter_name(
    journal: Journal, number: int, as_of: int | None = None, *, for_players: bool = False
) -> str:
    index, field = journal.index, "alias" if for_players else "name"

    def given(begin: int) -> str:
        if begin not in index.revisions:
            return str(getattr(journal.entry(begin).event(EncounterBegun), field))
        return as_amended(journal, journal.entry(begin), as_of).get(field) or journal.plain_name(begin)

    def is_otherwise(other: int) -> bool:
        is_changed = other in index.revisions and (index.has_lapsed(other, as_of) or given(other) != name)
        return is_changed or (for_players and is_secret(journal, other))

    name = given(number)
    named, doubtful = _encounters_named(journal, name, for_players)
    earlier = bisect_left(named, number) - sum(map(is_otherwise, doubtful[: bisect_left(doubtful, number)]))
    return f"{name} ({earlier + 1})" if earlier else name


@until_next_write
def _encounters_named(journal: Journal, name: str, for_players: bool) -> tuple[Numbers, Numbers]:
    """All that have ever had a name, and those of them that have been corrected or hidden."""
    index = journal.index
    named = (index.encounter_aliases if for_players else index.encounter_names)[name]
    return named, [number for number in named if number in index.revisions or number in index.secrets]


def _public_name_of(journal: Journal, combatant: str) -> str | None:
    return _public_name(as_known(journal, state_of(journal, combatant)))


def _public_name(combatant: AnyCombatant) -> str | None:
    return combatant.alias or (combatant.name if combatant.side == "party" else None)


def _bearers(
    journal: Journal,
    shelves: Mapping[str, Numbers],
    name: str,
    name_of: Callable[[str], str | None],
    name_in: Callable[[AnyCombatant], str | None],
    as_of: int | None = None,
) -> Numbers:
    """The first enrolments of those who came with a name, and so keep their place, or have it now."""

    def who(arrival: int) -> str:
        return str(journal.entry(arrival).header.command["combatant"])

    first = shelves.get(name, [])
    amended = (number for number in journal.of_kind("amended_arrival") if _holds(first, number))
    if misnamed := {n for n in amended if name_in(state_at(journal, who(n), START, as_of)) != name}:
        first = [number for number in first if number not in misnamed]
    since = (number for number in journal.index.later_names.get(name, ()) if not _holds(first, number))
    renamed = [number for number in since if name_of(who(number)) == name]
    return list(merge(first, renamed)) if renamed else first


def _known_place(journal: Journal, name: str | None, own: int) -> int:
    """In the order in which players met them, so that no gap betrays a creature that is still hidden."""
    if not (met := first_sightings(journal)):
        return bisect_left(_known_bearers(journal, name), own) + 1
    return bisect_left(_as_met(journal, name), (met.get(own, own), own)) + 1


@until_next_write
def _as_met(journal: Journal, name: str | None) -> list[tuple[int, int]]:
    numbers = _known_bearers(journal, name)
    return sorted(zip(map(first_sightings(journal).get, numbers, numbers), numbers, strict=True))


@until_next_write
def _known_bearers(journal: Journal, name: str | None) -> Numbers:
    """Without a name, all foes."""
    if name is None:
        return journal.of_kind("foe")
    shelves = journal.index.public_names
    return _bearers(journal, shelves, name, partial(_public_name_of, journal), _public_name)


def _numbered(name: str, place: int, taken: Mapping[str, Numbers], as_of: int | None = None) -> str:
    if place == 1:
        return name
    rivals = taken.get(f"{name} {place}")
    return f"{name} ({place})" if rivals and rivals[0] <= (as_of or NEVER) else f"{name} {place}"


def _holds(numbers: Numbers, number: int) -> bool:
    place = bisect_left(numbers, number)
    return numbers[place : place + 1] == [number]
