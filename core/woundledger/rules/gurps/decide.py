"""The house rule: a blow injures one part, and its conditions play out until they end."""

from collections.abc import Iterator

from msgspec.structs import replace

from woundledger.errors import nothing_to_do
from woundledger.rules.actions import Action, Adjustment, Turn
from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import Check, Hit, Treat, Wait
from woundledger.rules.gurps.body import Body, Condition
from woundledger.rules.gurps.facts import ConditionEnded, ConditionGained, Ending, HealthRolled, TimePassed
from woundledger.rules.gurps.health import roll_health
from woundledger.rules.gurps.hit_location import land
from woundledger.rules.gurps.hit_points import adjust, harm
from woundledger.rules.gurps.injury import LandedBlow
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import spoken


def decide(tables: Tables, body: Body, action: Action, dice: Dice) -> Iterator[Fact]:
    match action:
        case Hit():
            yield from _hit(tables, body, action, dice)
        case Turn():
            yield from _pass_time(body, 1)
            if not body.having("decapitated"):
                yield from _choke(tables, body, dice)
                yield from _recover(body, dice)
                if action.moved:
                    yield from _stumble(tables, body, dice)
        case Check():
            yield _use_joint(body, action, dice)
        case Wait():
            yield from _pass_time(body, action.seconds)
        case Treat():
            yield from _treat(body, action)
        case Adjustment():
            yield from adjust(tables, body, action)


def _hit(tables: Tables, body: Body, hit: Hit, dice: Dice) -> Iterator[Fact]:
    yield (landed := land(tables, hit.aim, dice))
    blow = LandedBlow(tables, body, hit, landed.location)
    yield (dealt := blow.injury())
    yield from blow.effects(dealt.injury, dice)
    yield from harm(tables, body, dealt.injury, "injury")


def _pass_time(body: Body, seconds: int) -> Iterator[Fact]:
    timed = [(condition, condition.seconds) for condition in body.conditions if condition.seconds is not None]
    if timed and seconds:
        yield TimePassed(seconds=seconds)
        yield from (_end(condition, "expired") for condition, left in timed if left <= seconds)


def _choke(tables: Tables, body: Body, dice: Dice) -> Iterator[Fact]:
    if throats := body.having("crushed_throat"):
        yield (roll := _roll_for(throats[0], body, dice, "choke"))
        if not roll.passed:
            yield from harm(tables, body, tables.afterwards.choking_damage, "choking")


def _recover(body: Body, dice: Dice) -> Iterator[Fact]:
    if (stuns := body.having("stunned")) and not body.having("unconscious"):
        yield (roll := _roll_for(stuns[0], body, dice, "recover"))
        if roll.passed:
            yield from (_end(stun, "recovered") for stun in stuns)


def _stumble(tables: Tables, body: Body, dice: Dice) -> Iterator[Fact]:
    toes = next((condition for condition in body.conditions if condition.max_move is not None), None)
    if toes and not body.having("prone"):
        yield (
            roll := _roll_for(
                replace(toes, kind="prone"), body, dice, "fall", tables.afterwards.fall_modifier
            )
        )
        if not roll.passed:
            yield ConditionGained(
                kind="prone", location=toes.location, note=toes.note, by_failed_roll=True, origin=toes.action
            )


def _use_joint(body: Body, check: Check, dice: Dice) -> HealthRolled:
    for joint in body.having("impaired"):
        if joint.location == check.location:
            return _roll_for(joint, body, dice, "use")
    useless = (c.kind for c in body.conditions if c.location == check.location and c.disables)
    state = next(useless, "not impaired")
    raise nothing_to_do(f"The {spoken(check.location)} of {{target}} is {state}: there is no roll to use it.")


def _treat(body: Body, treat: Treat) -> list[ConditionEnded]:
    ended = [
        _end(condition, "treated")
        for condition in body.conditions
        if treat.condition in (None, condition.kind) and treat.location in (None, condition.location)
    ]
    if not ended:
        which = f"{spoken(treat.condition)} condition" if treat.condition else "condition"
        where = f" at the {spoken(treat.location)}" if treat.location else ""
        raise nothing_to_do(f"{{target}} has no {which}{where} to treat.")
    return ended


def _roll_for(condition: Condition, body: Body, dice: Dice, name: str, modifier: int = 0) -> HealthRolled:
    roll = roll_health(
        body, dice, name, condition.kind, condition.location, condition.note, modifier=modifier
    )
    return replace(roll, origin=condition.action)


def _end(condition: Condition, reason: Ending) -> ConditionEnded:
    return ConditionEnded(
        kind=condition.kind, location=condition.location, origin=condition.action, reason=reason
    )
