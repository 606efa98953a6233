"""What creatures and encounters are called. Of several with one name, the second is "Goblin 2", and so on."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from heapq import merge

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import EncounterBegun
from woundledger.engine.index import Numbers
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import parties
from woundledger.engine.secrecy import as_known, is_secret, public_since
from woundledger.engine.timeline import state_of

NEVER = 2**63


def label(journal: Journal, combatant: AnyCombatant, as_of: int | None = None) -> str:
    """Its name for the GM."""
    shelves = journal.index.names

    def name_of(other: str) -> str:
        return state_of(journal, other, as_of).name

    namesakes = _bearers(journal, shelves, combatant.name, name_of)
    place = bisect_left(namesakes, journal.index.enrolments[combatant.id]) + 1
    return _numbered(combatant.name, place, shelves, as_of)


def label_of(journal: Journal, combatant: str, as_of: int | None = None) -> str:
    return label(journal, state_of(journal, combatant, as_of), as_of)


def known_as(journal: Journal, combatant: str) -> str:
    """Its name for players, today. A foe without an alias is only a number: its name may be the surprise."""
    index = journal.index

    def name_of(other: str) -> str | None:
        now = as_known(journal, state_of(journal, other))
        return now.alias or (now.name if now.side == "party" else None)

    if (name := name_of(combatant)) is None:
        return f"Foe {_known_place(journal, journal.of_kind('foe'), index.foes[combatant])}"
    namesakes = _bearers(journal, index.public_names, name, name_of)
    return _numbered(name, _known_place(journal, namesakes, index.enrolments[combatant]), index.public_names)


@until_next_write
def first_sightings(journal: Journal) -> dict[int, int]:
    """By secret first enrolment: the version at which players met that creature, or NEVER."""
    return {number: _first_sighting(journal, number) for number in journal.of_kind("secret_arrival")}


def encounter_name(journal: Journal, number: int, *, for_players: bool = False) -> str:
    begun = journal.entry(number).event(EncounterBegun)
    if for_players:
        name = begun.alias
        earlier = sum(n < number and not is_secret(journal, n) for n in journal.index.encounter_aliases[name])
    else:
        name, earlier = begun.name, bisect_left(journal.index.encounter_names[begun.name], number)
    return f"{name} ({earlier + 1})" if earlier else name


def _bearers(
    journal: Journal, shelves: Mapping[str, Numbers], name: str, name_of: Callable[[str], str | None]
) -> Numbers:
    """The first enrolments of those who came with a name, and so keep their place, or have it now."""
    first = shelves.get(name, [])
    since = (number for number in journal.index.later_names.get(name, ()) if not _holds(first, number))
    renamed = [n for n in since if name_of(journal.entry(n).header.command["combatant"]) == name]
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
    for number in merge(index.actions.get(combatant, ()), index.attacks.get(combatant, ())):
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
