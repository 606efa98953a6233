"""The index of entry numbers by subject, so that no question needs a scan of the campaign."""

from bisect import bisect_left, bisect_right

from msgspec import Struct

Numbers = list[int]
"""Entry numbers in rising order, unless they are said to be in the order of the fight."""

Place = tuple[int, ...]
"""Sorts as the fight went. Entry 7 is at (7, LAST), and entry 9, if it is put before it, at (7, 9, LAST)."""

LAST = 2**53 - 1
START: Place = (0,)


def end_of(version: int) -> Place:
    """After all that had been recorded by a version."""
    return (version, LAST, 0)


class Index(Struct):
    version: int = 0
    """The number of the newest entry."""
    numbers: dict[str, int] = {}
    """By command id."""
    enrolments: dict[str, int] = {}
    """Each combatant's first."""
    foes: dict[str, int] = {}
    """Each combatant that has ever been a foe, with the entry that first made it one."""
    actions: dict[str, Numbers] = {}
    """By combatant: those that have ever been on it, its first enrolment aside, in the order of the fight."""
    places: dict[int, Place] = {}
    """Of the actions that were put into the past."""
    lapses: dict[int, Numbers] = {}
    """By `begin`, `round`, `end` or `tables`: the entries that undid it and redid it, by turns."""
    attacks: dict[str, Numbers] = {}
    """By combatant: those that it has ever been the attacker of, in the order of the fight."""
    reworks: dict[str, Numbers] = {}
    """By combatant: the corrections that changed what happened to it."""
    revisions: dict[int, Numbers] = {}
    """By entry: the later entries that say something about it."""
    effects: dict[int, Numbers] = {}
    """By entry: those that have ever named it as their cause."""
    secrets: dict[int, Numbers] = {}
    """By entry: the entries that made it or its cause secret. An amendment may have lifted that since."""
    names: dict[str, Numbers] = {}
    """By name: the first enrolments that gave it. `public_names` are those that players were told."""
    public_names: dict[str, Numbers] = {}
    later_names: dict[str, Numbers] = {}
    """By name or alias: the first enrolments of those who were ever given it afterwards."""
    encounter_names: dict[str, Numbers] = {}
    encounter_aliases: dict[str, Numbers] = {}
    plans: dict[str, Numbers] = {}
    """By scene: the entries that drew it."""
    kinds: dict[str, Numbers] = {}
    """The rare entries that others look back for: see `Journal.of_kind`."""

    def place(self, number: int) -> Place:
        return self.places.get(number) or (number, LAST)

    def after(self, number: int) -> Place:
        return (*self.place(number), 0)

    def count_before(self, in_order: Numbers, cut: Place) -> int:
        """How many of a list in the order of the fight lie ahead of a place."""
        if not self.places:
            return bisect_left(in_order, cut[0] + (len(cut) > 2))
        return bisect_left(in_order, cut, key=self.place)

    def holds(self, in_order: Numbers, number: int) -> bool:
        position = self.count_before(in_order, self.place(number))
        return in_order[position : position + 1] == [number]

    def by_number(self, in_order: Numbers) -> Numbers:
        return sorted(in_order) if self.places else in_order

    def has_lapsed(self, marker: int, as_of: int | None = None) -> bool:
        return bisect_right(self.lapses.get(marker, ()), self.version if as_of is None else as_of) % 2 == 1
