"""HT: the rolls against it, and the thresholds that are shares of it."""

from woundledger.rules.dice import Dice
from woundledger.rules.display import Vitality
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import HealthRolled
from woundledger.rules.gurps.table_schema import Kind, Threshold
from woundledger.rules.gurps.tables import HEALTH_DIE, Tables

ALWAYS_PASSES = 4
ALWAYS_FAILS = 17


def toughness(tables: Tables, body: Body) -> int:
    """The T of the thresholds."""
    return body.max_hp if tables.options.thresholds == "max_hp" else body.stats.ht


def passes(total: int, needed: int) -> bool:
    return total <= ALWAYS_PASSES or total <= min(needed, ALWAYS_FAILS - 1)


def vitality(tables: Tables, body: Body) -> Vitality:
    if body.slain or body.hp <= -tables.aftermath.dead_at * body.max_hp or body.has("decapitated"):
        return "dead"
    return "down" if body.has("unconscious") else "up"


def counts_as_dead(tables: Tables, body: Body) -> bool:
    """Under the first release's tables, the dead play on."""
    return (tables.has_aftermath or body.slain) and vitality(tables, body) == "dead"


def roll_health(
    body: Body,
    dice: Dice,
    name: str,
    at_stake: Kind,
    location: str,
    note: int,
    *,
    modifier: int = 0,
    threshold: Threshold | None = None,
) -> HealthRolled:
    roll, ht = dice.roll(name, HEALTH_DIE), body.stats.ht
    return HealthRolled(
        at_stake=at_stake,
        location=location,
        note=note,
        threshold=threshold,
        ht=ht,
        modifier=modifier,
        passed=passes(roll.total, ht + modifier),
        rolls=(roll,),
    )
