"""The 4th edition's own consequences of injury, for the option `base_game = "4e"`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact, Slain
from woundledger.rules.gurps.actions import Hit
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import BaseGameRolled, ConditionGained, HealthRolled, ShockChanged
from woundledger.rules.gurps.health import passes
from woundledger.rules.gurps.table_schema import Kind
from woundledger.rules.gurps.tables import DEATH_ROLLS, HEALTH_DIE, Tables

MOST_SHOCK = 4
KNOCKED_OUT_BY = 5
MORTALLY_WOUNDED_BY = 2
_KNOCKDOWN_BY_PAIN = {"high": 3, "normal": 0, "low": -4}


class Injury(NamedTuple):
    hit: Hit
    amount: int
    location: str
    notes: Sequence[int]
    """Those that hold for this creature there."""


def after_a_blow(
    tables: Tables, body: Body, injury: Injury, effects: Sequence[Fact], dice: Dice
) -> Iterator[Fact]:
    shock = min(injury.amount // max(body.max_hp // 10, 1), MOST_SHOCK)
    if times := {"high": 0, "normal": 1, "low": 2}[body.stats.pain_threshold] * bool(shock):
        coming = min(body.coming_shock + shock * times, MOST_SHOCK * times)
        yield ShockChanged(coming=coming, felt=body.felt_shock)
    gained = {fact.kind for fact in effects if isinstance(fact, ConditionGained)}
    at_stake = gained | {fact.at_stake for fact in effects if isinstance(fact, HealthRolled)}
    tender = [
        tables.aftermath.knockdown[str(n)] for n in injury.notes if str(n) in tables.aftermath.knockdown
    ]
    is_major = injury.amount > body.max_hp / 2
    if at_stake & {"stunned", "unconscious"} or not (
        is_major or gained & {"crippled", "blinded"} or (tender and shock)
    ):
        return
    modifier = min(tender, default=0) * is_major + _KNOCKDOWN_BY_PAIN[body.stats.pain_threshold]
    modifier += 3 * injury.hit.half_damage
    missed_by = _missed_by(body, dice, "knockdown", modifier)
    kinds: list[Kind] = ["unconscious" if missed_by >= KNOCKED_OUT_BY else "stunned", "prone"]
    yield _rolled(body, dice, "knockdown", modifier, " and ".join(kinds) if missed_by else "stays up")
    for kind in kinds if missed_by else ():
        if kind != "prone" or not body.has("prone"):
            yield condition(tables, kind, injury.location, injury.hit.attacker)


def face_death(
    tables: Tables, before: Body, after: Body, location: str, attacker: str | None, dice: Dice
) -> Iterator[Fact]:
    """One roll for each multiple of minus its maximum that it has just reached."""
    passed = range(_multiples(before), _multiples(after))
    is_out = after.has("unconscious")
    for name, _ in zip(DEATH_ROLLS, passed, strict=False):
        missed_by = _missed_by(after, dice, name, 0)
        if missed_by > MORTALLY_WOUNDED_BY:
            yield from (_rolled(after, dice, name, 0, "dies"), Slain())
            return
        yield _rolled(after, dice, name, 0, "mortally wounded" if missed_by else "lives")
        if missed_by and not is_out:
            is_out = True
            yield condition(tables, "unconscious", location, attacker)


def start_turn(tables: Tables, body: Body, location: str, dice: Dice) -> Iterator[Fact]:
    if body.hp <= 0 and not body.has("unconscious"):
        modifier = -_multiples(body)
        fails = _missed_by(body, dice, "conscious", modifier)
        yield _rolled(body, dice, "conscious", modifier, "passes out" if fails else "stays conscious")
        if fails:
            yield condition(tables, "unconscious", location)


def pass_shock(body: Body, *, is_wait: bool) -> Iterator[Fact]:
    """Shock is felt in the turn after the injury, and is gone by the one after that."""
    if body.coming_shock or body.felt_shock:
        yield ShockChanged(felt=0 if is_wait else body.coming_shock)


def condition(tables: Tables, kind: Kind, location: str, attacker: str | None = None) -> ConditionGained:
    seconds = tables.aftermath.unconscious_seconds if kind == "unconscious" and tables.has_aftermath else None
    return ConditionGained(
        kind=kind, location=location, attacker=attacker, note=0, by_failed_roll=True, seconds=seconds
    )


def _multiples(body: Body) -> int:
    return max(-body.hp // body.max_hp, 0)


def _missed_by(body: Body, dice: Dice, name: str, modifier: int) -> int:
    total, needed = dice.roll(name, HEALTH_DIE).total, body.stats.ht + modifier
    return 0 if passes(total, needed) else max(total - needed, 1)


def _rolled(body: Body, dice: Dice, name: str, modifier: int, outcome: str) -> BaseGameRolled:
    roll, ht = dice.roll(name, HEALTH_DIE), body.stats.ht
    return BaseGameRolled(
        ht=ht, modifier=modifier, passed=passes(roll.total, ht + modifier), outcome=outcome, rolls=(roll,)
    )
