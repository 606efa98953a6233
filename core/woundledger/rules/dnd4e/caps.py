"""The cap: no stat loses more than half its original bonus."""

from woundledger.rules.dnd4e.body import Body
from woundledger.rules.dnd4e.tables import DEFENCES, Tables
from woundledger.rules.facts import Offer
from woundledger.rules.values import spoken


def cap(tables: Tables, body: Body, stat: str) -> int | None:
    """None for a stat that was never given, so that a table can play without entering sheets."""
    bonus = body.stats.get(stat)
    if bonus is None:
        return None
    if stat in DEFENCES and tables.options.defence_cap == "bonus":
        bonus -= 10
    return max(bonus // tables.document.cap_divisor, 0)


def modifiers(tables: Tables, body: Body) -> dict[str, int]:
    felt = {}
    for stat, load in body.loads().items():
        limit = cap(tables, body, stat)
        if limit != 0:
            felt[stat] = -(load if limit is None else min(load, limit))
    return felt


def wounds_on_offer(tables: Tables, body: Body, menu: dict[str, int]) -> list[Offer]:
    """The penalties that still have room, each cut down to it."""
    loads = body.loads()
    offers = []
    for penalty, points in menu.items():
        room = _room(tables, body, loads, penalty)
        taken = points if room is None else min(points, room)
        if taken > 0:
            left = None if room is None else room - taken
            offers.append(Offer(penalty, taken, f"{spoken(penalty)} -{taken}", left))
    return offers


def _room(tables: Tables, body: Body, loads: dict[str, int], penalty: str) -> int | None:
    room = 0
    for stat in tables.lowers[penalty]:
        limit = cap(tables, body, stat)
        if limit is None:
            return None
        room = max(room, limit - loads.get(stat, 0))
    return room
