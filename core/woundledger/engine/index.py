"""The index of entry numbers by subject, so that no question needs a scan of the campaign."""

from msgspec import Struct

Numbers = list[int]
"""Entry numbers in rising order."""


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
    """By combatant: those that have ever been on it, its first enrolment aside."""
    attacks: dict[str, Numbers] = {}
    """By combatant: those that it has ever been the attacker of."""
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
    kinds: dict[str, Numbers] = {}
    """The rare entries that others look back for: see `Journal.of_kind`."""
