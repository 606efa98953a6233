"""A look costs as much as a body has wounds, so the last is remembered, and most views abridge the body."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from woundledger.engine.combatant import AnyCombatant
from woundledger.rules.display import Look
from woundledger.rules.interface import AnyRuleSet

MOST_WOUNDS = 16

_last: WeakKeyDictionary[AnyRuleSet, tuple[object, Look]] = WeakKeyDictionary()


def look_at(rules: AnyRuleSet, body: object) -> Look:
    asked, look = _last.get(rules, (None, None))
    if look is None or asked != body:
        look = rules.look(body)
        _last[rules] = body, look
    # Copies, since they end up in states that a caller may change.
    return replace(look, marks=dict(look.marks), hurts=list(look.hurts))


def abridged(rules: AnyRuleSet, combatant: AnyCombatant) -> AnyCombatant:
    body = rules.abridged(combatant.body, MOST_WOUNDS)
    return combatant if body is combatant.body else replace(combatant, body=body)
