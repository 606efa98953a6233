"""What creatures and encounters are called. Of several with one name, the second is "Goblin 2", and so on."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from heapq import merge

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import EncounterBegun
from woundledger.engine.index import START, Numbers
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import as_amended, parties
from woundledger.engine.secrecy import as_known, is_secret, public_since
from woundledger.engine.timeline import state_at, state_of

NEVER = 2**63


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

    def name_of(other: str) -> str | None:
        return _public_name(as_known(journal, state_of(journal, other)))

    if (name := name_of(combatant)) is None:
        return f"Foe {_known_place(journal, journal.of_kind('foe'), index.foes[combatant])}"
    namesakes = _bearers(journal, index.public_names, name, name_of, _public_name)
    return _numbered(name, _known_place(journal, namesakes, index.enrolments[combatant]), index.public_names)


@until_next_write
def first_sightings(journal: Journal) -> dict[int, int]:
    """By secret first enrolment: the version at which players met that creature, or NEVER."""
    return {number: _first_sighting(journal, number) for number in journal.of_kind("secret_arrival")}


def encounter_name(
    journal: Journal, number: int, as_of: int | None = None, *, for_players: bool = False
) -> str:
    index, field = journal.index, "alias" if for_players else "name"

    def given(begin: int) -> str:
        if begin not in index.revisions:
            return str(getattr(journal.entry(begin).event(EncounterBegun), field))
        return as_amended(journal, journal.entry(begin), as_of).get(field) or journal.plain_name(begin)

    def is_namesake(other: int) -> bool:
        is_changed = other in index.revisions and (index.has_lapsed(other, as_of) or given(other) != name)
        return other < number and not is_changed and not (for_players and is_secret(journal, other))

    name = given(number)
    earlier = sum(map(is_namesake, (index.encounter_aliases if for_players else index.encounter_names)[name]))
    return f"{name} ({earlier + 1})" if earlier else name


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


def _known_place(journal: Journal, numbers: Numbers, own: int) -> int:
    """In the order in which players met them, so that no gap betrays a creature that is still hidden."""
    met = {number: at for number, at in first_sightings(journal).items() if _holds(numbers, number)}
    mine = met.get(own, own)
    openly = bisect_left(numbers, mine) - sum(number < mine for number in met)
    return openly + sum((at, number) < (mine, own) for number, at in met.items()) + 1


def _first_sighting(journal: Journal, enrolment: int) -> int:
    combatant, index = journal.entry(enrolment).header.command["combatant"], journal.index
    met = NEVER
    for number in merge(
        *(index.by_number(shelf.get(combatant, [])) for shelf in (index.actions, index.attacks))
    ):
        if number >= met:
            break
        if (since := public_since(journal, number)) and combatant in parties(journal, journal.entry(number)):
            met = min(met, since)
    return met


def _numbered(name: str, place: int, taken: Mapping[str, Numbers], as_of: int | None = None) -> str:
    if place == 1:
        return name
    rivals = taken.get(f"{name} {place}")
    return f"{name} ({place})" if rivals and rivals[0] <= (as_of or NEVER) else f"{name} {place}"


def _holds(numbers: Numbers, number: int) -> bool:
    place = bisect_left(numbers, number)
    return numbers[place : place + 1] == [number]
