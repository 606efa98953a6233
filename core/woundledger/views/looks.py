"""Remembers the last look: it costs as much as a body has wounds, and one hit asks for it four times."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from woundledger.rules.display import Look
from woundledger.rules.interface import AnyRuleSet

_last: WeakKeyDictionary[AnyRuleSet, tuple[object, Look]] = WeakKeyDictionary()


def look_at(rules: AnyRuleSet, body: object) -> Look:
    asked, look = _last.get(rules, (None, None))
    if look is None or asked != body:
        look = rules.look(body)
        _last[rules] = body, look
    # Copies, since they end up in states that a caller may change.
    return replace(look, marks=dict(look.marks), hurts=list(look.hurts))
