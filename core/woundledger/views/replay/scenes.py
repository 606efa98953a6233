"""Splits the history into scenes: the encounters, and the gaps between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from woundledger.engine.course import moment_of, standing
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import as_amended, parties
from woundledger.engine.undoing import subject_of
from woundledger.errors import RefusalError, unknown
from woundledger.views.encounters import Encounter, encounters
from woundledger.views.narration import corrected_by, is_correction


class SceneRange(NamedTuple):
    first: int
    last: int
    encounter: Encounter | None = None
    epilogue: tuple[int, ...] = ()
    """The corrections that were made to it after it had ended."""

    def numbers(self) -> list[int]:
        """As the table saw them."""
        return [*range(self.first, self.last + 1), *self.epilogue]

    def in_order(self, journal: Journal) -> list[int]:
        """As the fight went, with each forgotten action where it was put."""
        places, added = journal.index.places, _added(journal)
        here = added[bisect_left(added, (self.first,)) : bisect_left(added, (self.last + 1,))]
        own = (number for number in range(self.first, self.last + 1) if number not in places)
        return sorted((*own, *(number for _, number in here)), key=journal.index.place)


@until_next_write
def _added(journal: Journal) -> list[tuple[int, int]]:
    """Each forgotten action, after the number of the entry that it was put ahead of."""
    return sorted((place[0], number) for number, place in journal.index.places.items())


def find_encounter(journal: Journal, reference: int | str) -> Encounter:
    """By its first entry, else by its name (the latest so named), its place in order, or `last`."""
    wanted = str(reference).strip().casefold()
    only_last = wanted == "last" and wanted not in map(str.casefold, journal.index.encounter_names)
    fought = encounters(journal, -1 if only_last else 0)
    if not fought:
        raise RefusalError("unknown_encounter", "No encounter is recorded in this campaign.")
    by_name = {each.name.casefold(): each for each in fought}
    given = ((as_amended(journal, journal.entry(each.number)).get("name"), each) for each in fought)
    by_name |= {name.casefold(): each for name, each in given if name}
    by_number = {f"{sign}{each.number}": each for each in fought for sign in ("", "#")}
    by_place = {str(place): each for place, each in enumerate(fought, 1)}
    if found := ({"last": fought[-1]} | by_place | by_name | by_number).get(wanted):
        return found
    if wanted.removeprefix("#").isdecimal():
        message = f"No encounter begins at {wanted[:20]}. The latest is {fought[-1].number}."
        raise RefusalError("unknown_encounter", message)
    raise unknown("encounter", str(reference), (each.name for each in fought))


def one_fight(journal: Journal, encounter: Encounter) -> SceneRange:
    fight = SceneRange(encounter.number, encounter.last, encounter)
    said = {
        n for number in fight.in_order(journal) for n in (number, *journal.index.revisions.get(number, ()))
    }
    return fight._replace(epilogue=tuple(sorted(number for number in said if number > encounter.last)))


def whole_campaign(journal: Journal, since: int = 0) -> Iterator[SceneRange]:
    """It may leave out scenes that end before an entry, but never so many that only one is left."""
    begins = standing(journal, "begin")
    first = max(bisect_right(begins, since) - 2, 0)
    reached = begins[first] - 1 if first else 0
    for encounter in encounters(journal, first):
        if reached + 1 < encounter.number:
            yield SceneRange(reached + 1, encounter.number - 1)
        yield SceneRange(encounter.number, encounter.last, encounter)
        reached = encounter.last
    if reached < journal.version:
        yield SceneRange(reached + 1, journal.version)


def subjects(journal: Journal, correction: Entry, sees: Callable[[Entry], bool]) -> list[Entry]:
    """The actions that a correction is about, as far as it is seen."""
    about = (subject_of(journal, entry) for entry in corrected_by(journal, correction) if sees(entry))
    return [entry for entry in about if journal.is_action(entry)]


def early_comers(journal: Journal, scene_range: SceneRange, sees: Callable[[Entry], bool]) -> Iterator[str]:
    """Those who were there from the start, although enrolled only when the first round first named them."""
    waiting: list[str] = []
    for entry in map(journal.entry, scene_range.in_order(journal)):
        if moment_of(journal, entry).round != 1:
            return
        if entry.type == "enroll" and not entry.header.secret:
            combatant = entry.header.command["combatant"]
            waiting += [combatant] * (journal.index.enrolments[combatant] == entry.number)
        elif is_event(journal, entry) and sees(entry):
            named = parties(journal, entry, entry.number)
            yield from (each for each in waiting if each in named)
            waiting = waiting if entry.header.batch else []


def is_event(journal: Journal, entry: Entry) -> bool:
    """Something that happens to combatants, as opposed to keeping the books or the time."""
    return is_correction(journal, entry) or (journal.is_action(entry) and entry.type != "enroll")
