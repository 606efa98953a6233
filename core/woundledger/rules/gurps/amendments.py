"""What only the GM knows of a blow, offered for one click wherever it could matter."""

from collections.abc import Iterator, Sequence

from woundledger.rules.display import Amendment
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import Hit
from woundledger.rules.gurps.blow import BLUNT_TRAUMA
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import InjuryDealt
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import spoken

USUAL_PELLETS = 9


def amendments(tables: Tables, body: Body, hit: Hit, facts: Sequence[Fact]) -> Iterator[Amendment]:
    """One that holds already is offered the other way round."""
    dealt = next((fact for fact in facts if isinstance(fact, InjuryDealt)), None)
    if not dealt:
        return
    for source, label in sources(tables, body).items():
        yield _toggle(label, "source", source, is_on=hit.source == source)
    if not hit.is_spread:
        yield _toggle("Half damage", "half_damage", value=True, is_on=hit.half_damage)
    if hit.shotgun or (hit.damage_type.startswith("pi") and not hit.is_spread):
        yield _toggle("Shotgun", "shotgun", USUAL_PELLETS, is_on=bool(hit.shotgun))
    is_pierced = dealt.armour and (dealt.ignores_dr or dealt.armor_divisor > 1)
    if hit.hardened or (is_pierced and not body.stats.hardened):
        yield _toggle("Hardened DR", "hardened", 1, is_on=bool(hit.hardened))
    could_bruise = not dealt.injury and dealt.damage >= BLUNT_TRAUMA.get(hit.damage_type, dealt.damage + 1)
    if hit.flexible or could_bruise:
        yield _toggle("Flexible armour", "flexible", value=True, is_on=hit.flexible)


def sources(tables: Tables, body: Body) -> dict[str, str]:
    worn = body.stats.dr.values() if isinstance(body.stats.dr, dict) else ()
    resisted = {kind for armour in worn if isinstance(armour, dict) for kind in armour}
    labels = {kind: spoken(kind).capitalize() for kind in sorted(resisted - {*tables.multipliers, "default"})}
    return labels | {kind: f"{spoken(kind).capitalize()} x{n:g}" for kind, n in body.stats.weaknesses.items()}


def _toggle(label: str, field: str, value: object, *, is_on: bool) -> Amendment:
    return Amendment(label, {field: None if is_on else value}, is_on)
