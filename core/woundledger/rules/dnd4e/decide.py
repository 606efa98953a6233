"""The house rule: a hit finds a location and may wound it, and a surge eases a wound."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from woundledger.errors import nothing_to_do
from woundledger.rules.actions import Action, Revive, Slay, Targeted
from woundledger.rules.dice import Dice, Roll
from woundledger.rules.dnd4e import hit_points
from woundledger.rules.dnd4e.actions import Adjust, Hit, Rest, Surge, Treat
from woundledger.rules.dnd4e.body import Body, Wound
from woundledger.rules.dnd4e.caps import wounds_on_offer
from woundledger.rules.dnd4e.facts import (
    HitLanded,
    HitPointsChanged,
    PenaltyEased,
    PenaltyLifted,
    PickPassedOver,
    SaveRolled,
    SurgeLost,
    SurgeSpent,
    WoundCapped,
    WoundInflicted,
)
from woundledger.rules.dnd4e.tables import SAVE_DIE, Tables
from woundledger.rules.facts import (
    ChoiceOpened,
    Fact,
    LocationLeftOut,
    Offer,
    Revived,
    Slain,
    WastedOnTheDead,
)
from woundledger.rules.interface import Context
from woundledger.rules.values import spoken


def decide(tables: Tables, body: Body, action: Action, context: Context) -> Iterator[Fact]:
    match action:
        case Hit():
            yield from _hit(tables, body, action, context)
        case Surge(lost=True):
            yield SurgeLost(own=action.own)
        case Surge() | Rest() | Adjust() if _is_wasted(tables, body, action, context):
            yield from _waste(body, action, context)
        case Surge():
            yield from _surge(tables, body, action, context)
        case Adjust():
            yield hit_points.adjust(body, action)
        case Rest():
            yield hit_points.rest(body, action, context)
            yield from _ease(body.wounds, tables.options.rest_eases)
        case Slay():
            action.check_news(_is_dead(tables, body, action, context))
            yield Slain()
        case Revive():
            action.check_news(_is_dead(tables, body, action, context))
            yield Revived()
            hp = action.hit_points(are_fatal=_is_dead(tables, replace(body, slain=False), action, context))
            if hp is not None and body.hp is not None:
                yield HitPointsChanged(reason="set", amount=hp, hp=hp - body.hp)
        case Treat():
            yield from _treat(body, action)


def land(tables: Tables, aim: str | None, dice: Dice) -> tuple[str, tuple[Roll, ...]]:
    if aim:
        return aim, ()
    roll = dice.roll("location", tables.location_die)
    return tables.location_at[roll.total], (roll,)


def _hit(tables: Tables, body: Body, hit: Hit, context: Context) -> Iterator[Fact]:
    yield from (
        _strike(tables, body, hit, context) if body.stats.get("locations", True) else [LocationLeftOut()]
    )
    if hit.damage:
        yield hit_points.harm(body, hit.damage)


def _strike(tables: Tables, body: Body, hit: Hit, context: Context) -> Iterator[Fact]:
    location, rolls = land(tables, hit.aim, context.dice)
    minion = bool(body.stats.get("minion"))
    yield HitLanded(location=location, critical=hit.critical, minion=minion, rolls=rolls)
    if not minion and _can_wound(tables, body, hit, context):
        saved = False if hit.critical else (yield from _save(tables, body, context))
        if not saved:
            yield from _wound(tables, body, hit, location, context)


def _can_wound(tables: Tables, body: Body, hit: Hit, context: Context) -> bool:
    match tables.options.wounds_on:
        case "any":
            return True
        case "damage":
            return hit_points.does_damage(hit, context.late)
        case "bloodied":
            return hit_points.leaves_bloodied(body, hit, context.late)
    return hit.critical


def _save(tables: Tables, body: Body, context: Context) -> Generator[Fact, None, bool]:
    roll = context.dice.roll("save", SAVE_DIE)
    bonus, needed = body.stats.get("save", 0), tables.document.save_target
    saved = roll.total + bonus >= needed
    yield SaveRolled(bonus=bonus, needed=needed, saved=saved, rolls=(roll,))
    return saved


def _wound(tables: Tables, body: Body, hit: Hit, location: str, context: Context) -> Iterator[Fact]:
    times = tables.document.critical_multiplier if hit.critical else 1
    menu = {penalty: points * times for penalty, points in tables.menu(location).items()}
    offers = wounds_on_offer(tables, body, menu)
    if picked := (yield from _pick(tables, offers, hit.penalty, hit.attacker, context, location)):
        yield WoundInflicted(
            attacker=hit.attacker,
            location=location,
            penalty=picked.penalty,
            lowers=tables.lowers[picked.penalty],
            points=picked.points,
            dropped=menu[picked.penalty] - picked.points,
        )
    elif not offers:
        yield WoundCapped()


def _surge(tables: Tables, body: Body, surge: Surge, context: Context) -> Iterator[Fact]:
    yield SurgeSpent(own=surge.own, nothing_to_ease=not body.wounds)
    if healing := hit_points.surge_value(body) if surge.healing is None else surge.healing:
        yield hit_points.heal(body, healing)
    if not (eases := tables.options.surge_eases):
        return
    standing = body.penalties()
    offers = [_easing(body, penalty, points, eases) for penalty, points in standing.items()]
    if eases >= sum(standing.values()) and surge.penalty not in standing:
        del offers[1:]  # It eases them all, so there is nothing to ask.
    if picked := (yield from _pick(tables, offers, surge.penalty, surge.target, context)):
        yield from _ease(sorted(body.wounds, key=lambda wound: wound.penalty != picked.penalty), eases)


def _easing(body: Body, penalty: str, points: int, eases: int) -> Offer:
    eased = min(points, eases)
    effect = f"{spoken(penalty)} {-points} to {eased - points}"
    return Offer(penalty, eased, effect, origin=body.oldest(penalty).action)


def _pick(
    tables: Tables,
    offers: list[Offer],
    named: str | None,
    chooser: str | None,
    context: Context,
    location: str | None = None,
) -> Generator[Fact, None, Offer | None]:
    """The named penalty, else the only one, else a foe's favourite. Otherwise the choice stays open."""
    on_offer = {offer.penalty: offer for offer in offers}
    if named in on_offer:
        return on_offer[named]
    if named:
        yield PickPassedOver(penalty=named)
    if len(offers) <= 1:
        return next(iter(offers), None)
    if tables.options.foes_pick and chooser and context.is_foe(chooser):
        favourites = (on_offer[penalty] for penalty in tables.document.foe_preference if penalty in on_offer)
        return next(favourites, offers[0])
    if context.pick:
        return context.pick(offers)
    yield ChoiceOpened(chooser=chooser, location=location, offers=tuple(offers))
    return None


def _is_wasted(tables: Tables, body: Body, action: Surge | Rest | Adjust, context: Context) -> bool:
    if not tables.document.aftermath or (isinstance(action, Adjust) and (action.hp or 0) <= 0):
        return False
    return _is_dead(tables, body, action, context)


def _is_dead(tables: Tables, body: Body, action: Targeted, context: Context) -> bool:
    return hit_points.vitality(tables, body, is_foe=context.is_foe(action.target)) == "dead"


def _waste(body: Body, action: Action, context: Context) -> Iterator[Fact]:
    """What a sheet has already spent or healed, the ledger follows. The dead do not rest even then."""
    yield WastedOnTheDead()
    if (seen := context.observed) and not isinstance(action, Rest):
        if seen.surges < 0:
            yield SurgeSpent(own=True)
        if seen.hp and body.hp is not None:
            yield HitPointsChanged(reason="shift", amount=seen.hp, hp=seen.hp)


def _ease(wounds: Iterable[Wound], points: int | str) -> Iterator[Fact]:
    each_point = (wound for wound in wounds for _ in range(wound.points))
    for wound in islice(each_point, points if isinstance(points, int) else None):
        yield PenaltyEased(penalty=wound.penalty, origin=wound.action)


def _treat(body: Body, treat: Treat) -> Iterator[Fact]:
    lifted = [penalty for penalty in body.penalties() if treat.penalty in (None, penalty)]
    if not lifted:
        which = f"{spoken(treat.penalty)} penalty" if treat.penalty else "penalty"
        raise nothing_to_do(f"{{target}} has no {which} to treat.")
    for penalty in lifted:
        yield PenaltyLifted(penalty=penalty, origin=body.oldest(penalty).action)
