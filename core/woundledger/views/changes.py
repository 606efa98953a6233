"""Before and after: how one combatant differs between two moments."""

from msgspec import Struct

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.journal import Journal
from woundledger.rules.interface import AnyRuleSet
from woundledger.views.names import label

_VITALITY = {"up": "back up", "down": "now down", "dead": "now dead"}


class Change(Struct, frozen=True):
    combatant: str
    name: str
    what: str
    before: int | str | None
    after: int | str | None

    def __str__(self) -> str:
        before, after = ("none" if value is None else value for value in (self.before, self.after))
        if self.what.endswith("hit points"):
            return f"{before} to {after} {self.what}"
        return _VITALITY[str(after)] if self.what == "vitality" else f"{self.what} {before} to {after}"


def changes(
    journal: Journal, rules: AnyRuleSet, version: int, before: AnyCombatant, after: AnyCombatant
) -> list[Change]:
    """By the names in force at a version."""
    if before is after:
        return []
    name = label(journal, after, version)
    old, new = _readings(rules, before), _readings(rules, after)
    return [
        Change(after.id, name, what, old.get(what), new.get(what))
        for what in old | new
        if old.get(what) != new.get(what)
    ]


def _readings(rules: AnyRuleSet, combatant: AnyCombatant) -> dict[str, int | str | None]:
    return {
        **rules.readings(combatant.body),
        "maximum hit points": combatant.body.max_hp,
        "name": combatant.name,
        "name for players": combatant.alias,
        "side": combatant.side,
        "standing": "retired" if combatant.retired else "present",
        "vitality": rules.vitality(combatant.body, combatant.side),
        "open choices": 0 if rules.is_past_caring(combatant.body, combatant.side) else len(combatant.pending),
    }
