"""Hit points, as the base game counts them. Location never changes them."""

from woundledger.rules.display import Vitality
from woundledger.rules.dnd4e.actions import Adjust, Hit, Rest
from woundledger.rules.dnd4e.body import Body, evolve, tally
from woundledger.rules.dnd4e.facts import HitPointsChanged, Rested
from woundledger.rules.dnd4e.tables import Tables
from woundledger.rules.interface import Context, LateDamage


def vitality(tables: Tables, body: Body, *, is_foe: bool) -> Vitality:
    if body.slain:
        return "dead"
    if body.hp is None or body.hp > 0:
        return "up"
    foes_die = not tables.document.aftermath or tables.document.aftermath.foes_die_at_zero
    is_past_saving = body.max_hp is not None and body.hp <= -(body.max_hp // 2)
    return "dead" if is_past_saving or body.stats.get("minion") or (is_foe and foes_die) else "down"


def harm(body: Body, damage: int) -> HitPointsChanged:
    absorbed = min(damage, body.temp_hp)
    lost = 0 if body.hp is None else damage - absorbed
    if body.hp is not None and body.max_hp is not None:
        above_death = body.hp + body.max_hp // 2
        lost = min(lost, max(above_death, 0))
    return HitPointsChanged(reason="damage", amount=damage, hp=-lost, temp_hp=-absorbed)


def does_damage(hit: Hit, late: LateDamage) -> bool:
    """Damage that temporary hit points take is damage too."""
    return bool(hit.damage) or any((each.hp or each.shift or 0) < 0 for each in late.own)


def leaves_bloodied(body: Body, hit: Hit, late: LateDamage) -> bool:
    for each in (*late.earlier, hit, *late.own):
        body = evolve(body, adjust(body, each) if isinstance(each, Adjust) else harm(body, hit.damage or 0))
    return body.hp is not None and body.max_hp is not None and body.hp <= body.max_hp // 2


def heal(body: Body, healing: int) -> HitPointsChanged:
    if body.hp is None or healing == 0:
        return HitPointsChanged(reason="healing", amount=healing)
    healed = max(body.hp, 0) + healing
    if body.max_hp is not None:
        healed = min(healed, body.max_hp)
    return HitPointsChanged(reason="healing", amount=healing, hp=max(healed - body.hp, 0))


def surge_value(body: Body) -> int:
    return body.stats.get("surge_value", (body.max_hp or 0) // 4)


def adjust(body: Body, action: Adjust) -> HitPointsChanged:
    match action:
        case Adjust(hp=int(amount)):
            return heal(body, amount) if amount > 0 else harm(body, -amount)
        case Adjust(shift=int(amount)):
            return HitPointsChanged(reason="shift", amount=amount, hp=0 if body.hp is None else amount)
        case Adjust(set=int(amount)):
            return HitPointsChanged(reason="set", amount=amount, hp=amount - (body.hp or 0))
        case Adjust(temp_hp=int(amount)):
            return HitPointsChanged(reason="grant", amount=amount, temp_hp=max(amount - body.temp_hp, 0))
    amount = action.set_temp_hp or 0
    return HitPointsChanged(reason="set_temp", amount=amount, temp_hp=amount - body.temp_hp)


def rest(body: Body, action: Rest, context: Context) -> Rested:
    """A rest that the sheet has made ends where the sheet did, which may be short of full."""
    if context.observed:
        reached = tally(body) + context.observed
        hp, surge_level = reached.hp, reached.surges
    else:
        hp, surge_level = body.max_hp or body.hp or 0, max(body.surge_level, 0)
    # Where the sheet was left holds for good, like a die, whatever is corrected before the rest.
    for first in context.first_outcome:
        if isinstance(first, Rested):
            surge_level = first.surge_level
            hp = first.hp if context.observed and first.hp is not None else hp
    if action.hp is not None:
        hp = action.hp
    return Rested(hp=None if body.hp is None else hp, surge_level=surge_level)
