"""The house rule: a blow injures one part, and its conditions play out until they end."""

from collections.abc import Iterator

from msgspec.structs import replace

from woundledger.errors import nothing_to_do
from woundledger.rules.actions import Action, Adjustment, Turn
from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact, LocationLeftOut
from woundledger.rules.gurps.actions import Check, Hit, Treat, Wait
from woundledger.rules.gurps.blow import knockback
from woundledger.rules.gurps.body import Body, Condition
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.facts import (
    ConditionCarriedOff,
    ConditionEnded,
    ConditionGained,
    Ending,
    HealthRolled,
    HitLanded,
    InjuryModified,
    LimbAmputated,
    TimePassed,
)
from woundledger.rules.gurps.health import roll_health
from woundledger.rules.gurps.hit_location import land
from woundledger.rules.gurps.hit_points import adjust, harm
from woundledger.rules.gurps.injury import LandedBlow
from woundledger.rules.gurps.table_schema import LOCAL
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
            yield from _treat(tables, body, action)
        case Adjustment():
            yield from adjust(tables, body, action)


def _hit(tables: Tables, body: Body, hit: Hit, dice: Dice) -> Iterator[Fact]:
    creature = Creature(tables, body)
    spot = creature.anatomy.flesh
    if not body.stats.locations:
        yield LocationLeftOut()
    elif hit.is_spread:
        yield HitLanded(location=spot.name)
    else:
        landed, passed_on = land(tables, creature, hit.aim, dice)
        yield from filter(None, (landed, passed_on))
        spot = creature.anatomy.locations[landed.location]
    blow = LandedBlow(tables, body, creature, hit, spot)
    dealt, modified = blow.injury()
    yield from (dealt,) if modified == InjuryModified() else (dealt, modified)
    for effect in blow.effects(dealt.injury, dice) if body.stats.locations else ():
        yield effect
        if isinstance(effect, LimbAmputated) and tables.has_creatures:
            yield from _carry_off(body, creature.anatomy.carried_off(spot.name))
    yield from harm(tables, body, dealt.injury, "injury", knockback(body.stats, hit, dealt.damage, dealt.dr))


def _carry_off(body: Body, locations: list[str]) -> Iterator[Fact]:
    for condition in body.conditions:
        if condition.location in locations and condition.kind in LOCAL:
            yield ConditionCarriedOff(
                kind=condition.kind, location=condition.location, origin=condition.action
            )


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


def _treat(tables: Tables, body: Body, treat: Treat) -> list[ConditionEnded]:
    # First aid regrows nothing.
    beyond_help = ("amputated", "decapitated") if tables.has_creatures and not treat.condition else ()
    named = [
        c
        for c in body.conditions
        if treat.condition in (None, c.kind) and treat.location in (None, c.location)
    ]
    ended = [_end(condition, "treated") for condition in named if condition.kind not in beyond_help]
    if named and not ended:
        raise nothing_to_do(f"{{target}} has only a lost part to treat. To restore it, name {named[0].kind}.")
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
