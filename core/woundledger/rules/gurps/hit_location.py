"""Rolls the location of a blow, as far as its aim leaves that open."""

from woundledger.rules.dice import Dice, Die, Roll
from woundledger.rules.gurps.anatomy import SIDES, Spot
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.facts import BlowPassedOn, HitLanded
from woundledger.rules.gurps.tables import Tables


def land(
    tables: Tables, creature: Creature, aim: str | None, dice: Dice
) -> tuple[HitLanded, BlowPassedOn | None]:
    anatomy = creature.anatomy
    rolls: list[Roll] = []

    def roll(name: str, die: Die | None = None) -> int:
        rolls.append(dice.roll(name, die or tables.dice[name]))
        return rolls[-1].total

    spot = creature.place_meant(aim) if aim else None
    if aim and not spot:
        return HitLanded(location=anatomy.flesh.name, aim=aim), BlowPassedOn(missing=aim, was_lost=False)
    penalty = anatomy.aim_penalty(spot) if spot else 0
    if not spot:
        total = roll(*anatomy.die)
        spot = Spot(anatomy.area_at[total])
        # Only the house rule's own limbs have as many even totals as odd ones.
        if anatomy is tables.humanoid and anatomy.has_sides(spot):
            spot = spot._replace(side=SIDES[total % 2])
    if spot.part is None:
        part_at = anatomy.layouts[spot.area].part_at
        spot = spot._replace(part=part_at[roll("part")] if part_at else spot.area)
    if spot.side is None and anatomy.has_sides(spot):
        spot = spot._replace(side=SIDES[roll("side") % 2])
    struck = creature.first_there(spot).name
    passed_on = BlowPassedOn(missing=spot.name, was_lost=spot.name in creature.lost)
    landed = HitLanded(location=struck, aim=aim, aim_penalty=penalty, rolls=tuple(rolls))
    return landed, None if struck == spot.name else passed_on
