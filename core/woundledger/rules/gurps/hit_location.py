"""Rolls the location of a blow, as far as its aim leaves that open."""

from woundledger.rules.dice import Dice, Roll
from woundledger.rules.gurps.facts import HitLanded
from woundledger.rules.gurps.tables import SIDES, Spot, Tables


def land(tables: Tables, aim: str | None, dice: Dice) -> HitLanded:
    rolls: list[Roll] = []

    def roll(name: str) -> int:
        rolls.append(dice.roll(name, tables.dice[name]))
        return rolls[-1].total

    if aim:
        spot = tables.aims[aim]
    else:
        total = roll("area")
        area = tables.area_at[total]
        spot = Spot(area, side=SIDES[total % 2] if tables.areas[area].limb else None)
    if spot.part is None:
        spot = spot._replace(part=tables.part_at[spot.area][roll("part")])
    if spot.side is None and tables.has_sides(spot):
        spot = spot._replace(side=SIDES[roll("side") % 2])
    penalty = tables.aim_penalty(tables.aims[aim]) if aim else 0
    return HitLanded(location=spot.name, aim=aim, aim_penalty=penalty, rolls=tuple(rolls))
