"""What each action does: a blow injures one part, and its conditions play out until they end."""

from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from woundledger.errors import nothing_to_do
from woundledger.rules.actions import Action, Adjustment, Revive, Slay, Turn
from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact, LocationLeftOut, Revived, Slain, WastedOnTheDead
from woundledger.rules.gurps import base_game, recovery
from woundledger.rules.gurps.actions import Check, Hit, Treat, Wait
from woundledger.rules.gurps.blow import knockback
from woundledger.rules.gurps.body import Body, evolve
from woundledger.rules.gurps.conditions import Condition, Conditions
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.facts import (
    ConditionCarriedOff,
    ConditionEnded,
    ConditionGained,
    HealthRolled,
    HitLanded,
    HitPointsChanged,
    InjuryModified,
    LimbAmputated,
    RemindersGiven,
    ShockChanged,
)
from woundledger.rules.gurps.health import counts_as_dead, roll_health, vitality
from woundledger.rules.gurps.hit_location import land
from woundledger.rules.gurps.hit_points import adjust, harm, is_played_out, mend_wounds
from woundledger.rules.gurps.injury import LandedBlow
from woundledger.rules.gurps.recovery import end
from woundledger.rules.gurps.table_schema import LOCAL
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.interface import Context
from woundledger.rules.values import spoken


def decide(tables: Tables, body: Body, action: Action, context: Context) -> list[Fact]:
    facts = list(_act(tables, body, action, context))
    if not facts:
        return facts
    after = reduce(evolve, facts, body)
    is_harm = any(
        isinstance(f, HitPointsChanged) and f.reason in ("injury", "choking", "damage") for f in facts
    )
    if is_harm and is_played_out(tables, body) and not counts_as_dead(tables, after):
        struck = next((fact.location for fact in facts if isinstance(fact, HitLanded)), None)
        location = struck or tables.anatomy(body.stats.body).flesh.name
        attacker = action.attacker if isinstance(action, Hit) else None
        faced = list(base_game.face_death(tables, body, after, location, attacker, context.dice))
        facts += faced
        after = reduce(evolve, faced, after)
    if counts_as_dead(tables, after):
        felt = (fact for fact in facts if not isinstance(fact, RemindersGiven | ShockChanged))
        return [*felt, *base_game.pass_shock(body, is_wait=True)]
    return facts + list(recovery.mend(after, facts) if tables.options.recovery else ())


def _act(tables: Tables, body: Body, action: Action, context: Context) -> Iterator[Fact]:
    dice, is_dead = context.dice, counts_as_dead(tables, body)
    match action:
        case Hit():
            yield from _hit(tables, body, action, dice)
        case Turn() if not is_dead:
            yield from _turn(tables, body, action, dice)
        case Wait() if action.seconds and not is_dead:
            yield from recovery.pass_time(tables, body, action.seconds, is_wait=True)
            yield from base_game.pass_shock(body, is_wait=True)
            if tables.has_aftermath and body.has("crushed_throat"):
                yield RemindersGiven(reminders=("Still choking: no rolls were made for that.",))
        case Check():
            yield _use_joint(body, action, dice)
        case Treat():
            yield from _treat(tables, body, action)
        case Adjustment() if is_dead and (action.hp or 0) > 0:
            yield WastedOnTheDead()
            if healed := context.observed and context.observed.hp:
                yield HitPointsChanged(reason="shift", amount=healed, hp=healed)
        case Adjustment():
            yield from adjust(tables, body, action)
        case Slay():
            action.check_news(vitality(tables, body) == "dead")
            yield Slain()
        case Revive():
            yield from _revive(tables, body, action)


def _revive(tables: Tables, body: Body, revive: Revive) -> Iterator[Fact]:
    revive.check_news(vitality(tables, body) == "dead")
    yield Revived()
    are_fatal = vitality(tables, replace(body, slain=False, conditions=Conditions())) == "dead"
    if (hp := revive.hit_points(are_fatal=are_fatal)) is not None:
        yield HitPointsChanged(reason="set", amount=hp, hp=hp - body.hp)
        yield from mend_wounds(body, hp - body.hp)  # Or they would outlast all the healing that is left.
    yield from (end(condition, "expired") for condition in body.having("decapitated"))


def _turn(tables: Tables, body: Body, turn: Turn, dice: Dice) -> Iterator[Fact]:
    yield from (passing := list(recovery.pass_time(tables, body, 1, is_wait=False)))
    yield from base_game.pass_shock(body, is_wait=False)
    if body.has("decapitated"):
        return
    body = reduce(evolve, passing, body)
    yield from _choke(tables, body, dice)
    if is_played_out(tables, body):
        flesh = tables.anatomy(body.stats.body).flesh.name
        yield from (staying := list(base_game.start_turn(tables, body, flesh, dice)))
        body = reduce(evolve, staying, body)
    yield from _recover(body, dice)
    if turn.moved:
        yield from _stumble(tables, body, dice)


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
    effects = list(blow.effects(dealt.injury, dice)) if body.stats.locations else []
    for effect in effects:
        yield effect
        if isinstance(effect, LimbAmputated) and tables.has_creatures:
            yield from _carry_off(body, creature.anatomy.carried_off(spot.name))
    if not counts_as_dead(tables, reduce(evolve, effects, replace(body, hp=body.hp - dealt.injury))):
        if tables.options.recovery:
            yield from recovery.outlooks(tables, body, effects, dice)
        if is_played_out(tables, body):
            injury = base_game.Injury(hit, dealt.injury, spot.name, blow.notes)
            yield from base_game.after_a_blow(tables, body, injury, effects, dice)
    yield from harm(tables, body, dealt.injury, "injury", knockback(body.stats, hit, dealt.damage, dealt.dr))


def _carry_off(body: Body, locations: list[str]) -> Iterator[Fact]:
    for each in body.conditions.where(lambda c: c.location in locations and c.kind in LOCAL):
        yield ConditionCarriedOff(kind=each.kind, location=each.location, origin=each.action)


def _choke(tables: Tables, body: Body, dice: Dice) -> Iterator[Fact]:
    if throats := body.having("crushed_throat"):
        yield (roll := _roll_for(throats[0], body, dice, "choke"))
        if not roll.passed:
            yield from harm(tables, body, tables.afterwards.choking_damage, "choking")


def _recover(body: Body, dice: Dice) -> Iterator[Fact]:
    if (stuns := body.having("stunned")) and not body.has("unconscious"):
        yield (roll := _roll_for(stuns[0], body, dice, "recover"))
        if roll.passed:
            yield from (end(stun, "recovered") for stun in stuns)


def _stumble(tables: Tables, body: Body, dice: Dice) -> Iterator[Fact]:
    if any(each.max_move is not None for each in body.conditions.distinct) and not body.has("prone"):
        toes = next(condition for condition in body.conditions if condition.max_move is not None)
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
    named = [
        c
        for c in body.conditions
        if treat.condition in (None, c.kind) and treat.location in (None, c.location)
    ]
    ended = [end(each, "treated") for each in named if treat.condition or not _is_beyond_help(tables, each)]
    if named and not ended:
        raise nothing_to_do(f"First aid cannot help {{target}}. To end it anyway, name {named[0].kind}.")
    if not ended:
        which = f"{spoken(treat.condition)} condition" if treat.condition else "condition"
        where = f" at the {spoken(treat.location)}" if treat.location else ""
        raise nothing_to_do(f"{{target}} has no {which}{where} to treat.")
    return ended


def _is_beyond_help(tables: Tables, condition: Condition) -> bool:
    is_lost = tables.has_creatures and condition.kind in ("amputated", "decapitated")
    return is_lost or condition.outlook == "permanent"


def _roll_for(condition: Condition, body: Body, dice: Dice, name: str, modifier: int = 0) -> HealthRolled:
    roll = roll_health(
        body, dice, name, condition.kind, condition.location, condition.note, modifier=modifier
    )
    return replace(roll, origin=condition.action)
