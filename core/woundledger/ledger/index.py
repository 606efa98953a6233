"""Where to look: entry numbers by subject, so that no question needs a scan of the campaign."""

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
    """Each combatant that has ever been a foe, with its place among them."""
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
    secrets: dict[str, Numbers] = {}
    """By command id: the entries that made it secret. An amendment may have lifted that since."""
    kinds: dict[str, Numbers] = {}
    """The rare entries that others look back for: see `Journal.of_kind`."""
