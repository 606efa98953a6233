"""The base game's word on a blow before it wounds: range, spread, and the armour that it meets."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from woundledger.rules.gurps.actions import Hit
from woundledger.rules.gurps.anatomy import Spot
from woundledger.rules.gurps.armour import against, armour_at
from woundledger.rules.gurps.body import Stats
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.facts import Step
from woundledger.rules.values import counted

IGNORES_DR = float("inf")
HARDENED_STEPS = (IGNORES_DR, 100, 10, 5, 3, 2, 1)
"""Each level of hardening takes an armour divisor one step on."""
BLUNT_TRAUMA = {"cr": 5, **dict.fromkeys(("cut", "imp", "pi-", "pi", "pi+", "pi++"), 10)}
"""The damage that flexible armour must stop for each point of injury."""


class Protection(NamedTuple):
    armour: int
    divisor: float
    dr: int
    reasons: tuple[str, ...]


def damage_steps(hit: Hit) -> list[Step]:
    """The last gives the damage that meets the armour."""
    steps = [Step("", hit.damage)]
    if hit.half_damage:
        steps.append(Step("halved by range", steps[-1].gives // 2))
    if (times := _pellets_together(hit)) > 1:
        steps.append(Step(f"x{times} for {hit.shotgun} pellets", steps[-1].gives * times))
    if yards := hit.explosion:
        how = f"divided by {3 * yards} at {counted(yards, 'yard')}"
        steps.append(Step(how, steps[-1].gives // (3 * yards)))
    return steps


def protection(
    creature: Creature, stats: Stats, hit: Hit, spot: Spot, natural: int, least: int
) -> Protection:
    def worn(at: Spot) -> int:
        armour = armour_at(creature.anatomy, stats.dr, at) if hit.dr is None else hit.dr
        return against(armour or 0, hit.source, hit.damage_type)

    armour, reasons = worn(spot), []
    if hit.is_spread:
        weakest = min(worn(each) for name, each in creature.anatomy.locations.items() if creature.has(name))
        if weakest < armour:
            reasons.append(f"the average of {armour} there and {weakest} at its weakest")
            armour = ceil((armour + weakest) / 2)
    divisor = 1 if hit.explosion else IGNORES_DR if hit.ignores_dr else hit.armor_divisor
    if (levels := stats.hardened if hit.hardened is None else hit.hardened) and divisor > 1:
        steps = [step for step in HARDENED_STEPS if step <= divisor]
        divisor = steps[min(levels, len(steps) - 1)]
        reasons.append(f"hardened {levels}")
    if (times := _pellets_together(hit)) > 1:
        reasons.append(f"x{times} against pellets")
    total = (armour + natural) * times
    if divisor < 1 and least and not total:
        return Protection(armour, divisor, least, (f"which counts as {least}",))
    dr = 0 if divisor == IGNORES_DR else floor(total / exact(divisor))
    return Protection(armour, divisor, dr, tuple(reasons))


def blunt_trauma(creature: Creature, stats: Stats, hit: Hit, spot: Spot, stopped: int) -> int:
    own = stats.flexible
    is_flexible = hit.flexible or (
        own if isinstance(own, bool) else spot.name in creature.anatomy.named_by(own)
    )
    return stopped // BLUNT_TRAUMA[hit.damage_type] if is_flexible and hit.damage_type in BLUNT_TRAUMA else 0


def knockback(stats: Stats, hit: Hit, damage: int, dr: int) -> list[str]:
    """A reminder, if ST is known or the blow asks for one. What has no ST resists by its hit points."""
    pushes = hit.damage_type == "cr" or (hit.damage_type == "cut" and damage <= dr)
    if not pushes or hit.knockback == "none" or (stats.st is None and not hit.knockback):
        return []
    yards = damage // max((stats.st or stats.max_hp) - 2, 1) * (2 if hit.knockback else 1)
    roll = f"DX{1 - yards}" if yards > 1 else "DX"
    return [f"Knocked back {counted(yards, 'yard')}: roll {roll}, Acrobatics or Judo not to fall."] * (
        yards > 0
    )


def exact(number: float) -> Fraction:
    """As it was written: in binary 0.1 is a little over a tenth, so DR 3 divided by it would floor to 29."""
    return Fraction(str(number))


def _pellets_together(hit: Hit) -> int:
    return max((hit.shotgun or 0) // 2, 1)
