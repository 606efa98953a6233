"""How conditions end without treatment: by the passing of time, and as wounds heal."""

from collections.abc import Iterator, Sequence
from functools import partial

from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.conditions import Condition
from woundledger.rules.gurps.facts import (
    ConditionEnded,
    ConditionGained,
    Ending,
    LimbAmputated,
    OutlookRolled,
    TimePassed,
    WoundMended,
)
from woundledger.rules.gurps.health import passes
from woundledger.rules.gurps.tables import HEALTH_DIE, Tables

MONTH = 30 * 24 * 60 * 60


def pass_time(tables: Tables, body: Body, seconds: int, *, is_wait: bool) -> Iterator[Fact]:
    if seconds and any(condition.seconds for condition in body.conditions.distinct):
        yield TimePassed(seconds=seconds)
    over = body.conditions.where(partial(_runs_out, tables, body, seconds))
    if tables.has_aftermath and is_wait and seconds >= tables.aftermath.stun_seconds:
        is_awake = all(each in over for each in body.having("unconscious"))
        over += body.having("stunned") + body.having("prone") * is_awake
    yield from (end(condition, "expired") for condition in over)


def outlooks(tables: Tables, body: Body, effects: Sequence[Fact], dice: Dice) -> Iterator[OutlookRolled]:
    """For what a blow has crippled, blinded or deafened. What it has cut off needs no roll."""
    kinds = ["blinded", "deafened"] + ["crippled"] * all(not isinstance(f, LimbAmputated) for f in effects)
    for gained in effects:
        if isinstance(gained, ConditionGained) and gained.kind in kinds:
            roll, ht = dice.roll("lasting", HEALTH_DIE), body.stats.ht
            rolled = partial(OutlookRolled, kind=gained.kind, location=gained.location, ht=ht, rolls=(roll,))
            if passes(roll.total, ht):
                yield rolled(outlook="temporary")
            elif roll.total >= min(ht + 10, 17 if ht <= 15 else 18):
                yield rolled(outlook="permanent")
            else:
                months = dice.roll("months", tables.dice["months"])
                yield rolled(outlook="lasting", seconds=months.total * MONTH, rolls=(roll, months))


def mend(after: Body, facts: Sequence[Fact]) -> Iterator[ConditionEnded]:
    """What is over now that these facts have healed it."""
    mended = {fact.origin for fact in facts if isinstance(fact, WoundMended)}
    healed = mended and mended - {wound.action for wound in after.wounds}
    for condition in after.conditions:
        goes_with_wound = condition.kind in ("impaired", "broken_rib") and condition.action in healed
        if goes_with_wound or (condition.outlook == "temporary" and after.hp >= after.max_hp):
            yield end(condition, "expired")


def end(condition: Condition, reason: Ending) -> ConditionEnded:
    return ConditionEnded(
        kind=condition.kind, location=condition.location, origin=condition.action, reason=reason
    )


def _runs_out(tables: Tables, body: Body, seconds: int, condition: Condition) -> bool:
    if condition.kind != "unconscious":
        return condition.seconds is not None and condition.seconds <= seconds
    # One from before the tables had a time for it is counted from now.
    left = tables.aftermath.unconscious_seconds if condition.seconds is None else condition.seconds
    return tables.has_aftermath and left <= seconds and body.hp > 0
