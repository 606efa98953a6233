"""HT: the rolls against it, and the thresholds that are shares of it."""

from woundledger.rules.dice import Dice
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import HealthRolled
from woundledger.rules.gurps.table_schema import Kind, Threshold
from woundledger.rules.gurps.tables import HEALTH_DIE, Tables

ALWAYS_PASSES = 4
ALWAYS_FAILS = 17


def toughness(tables: Tables, body: Body) -> int:
    """The T of the thresholds."""
    return body.max_hp if tables.options.thresholds == "max_hp" else body.stats.ht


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
        passed=roll.total <= ALWAYS_PASSES or roll.total <= min(ht + modifier, ALWAYS_FAILS - 1),
        rolls=(roll,),
    )
