"""Which body a sheet has, and what of it is missing, as its body plan and its rows tell."""

import re
from functools import lru_cache

from woundledger.rules.gurps import armour
from woundledger.rules.gurps.anatomy import Anatomy
from woundledger.rules.gurps.creature_tables import HUMANOID
from woundledger.rules.gurps.sheet import Sheet, meanings
from woundledger.rules.gurps.tables import Tables

FEWEST_ROWS = 3
"""With fewer, a sheet has left its rows out rather than lacking the parts."""


def body_of(tables: Tables, sheet: Sheet) -> str:
    """That with a use for the most rows. Of those, the one that the plan names, and then the leanest."""
    words = re.findall("[a-z]+", sheet.body_plan.lower())
    named = {name for word in words for name in (word, *meanings("bodies", word))}
    kinds = {kind for row in sheet.rows if (kind := sheet.kind_of(row)[0])}
    is_known = any(body.rpartition("_")[2] in named for body in tables.bodies)
    is_abridged = is_known and [row.name.lower() for row in sheet.rows] == ["torso"]
    if len(sheet.rows) == 1 and not is_abridged and "amorphous" in tables.bodies:
        return "amorphous"
    if _is_unread(sheet) and not is_known:
        return HUMANOID

    def misfit(body: str) -> tuple[int, bool, int, bool]:
        areas = _rows_by_area(tables.anatomy(body))
        is_named = body.rpartition("_")[2] in named
        bare = sum(not kinds & wanted for wanted in areas.values())
        unused = len(kinds - {"torso"}.union(*areas.values()))
        return unused, not is_named, bare * bool(kinds), set(body.split("_")) != named

    return min(tables.bodies, key=misfit)


def missing_from(anatomy: Anatomy, sheet: Sheet) -> tuple[list[str], list[str]]:
    """The places that it lacks, and the tolerances that it has, for want of a row."""
    if _is_unread(sheet) or len(anatomy.layouts) == 1:
        return [], []
    kinds = {sheet.kind_of(row)[0] for row in sheet.rows}
    limbs = (area for area, layout in anatomy.layouts.items() if layout.area.limb)
    lacks = [area for area in limbs if not kinds & _rows_by_area(anatomy)[area]]
    if not any(area.endswith("leg") for area in anatomy.layouts):  # Its tail is then part of its torso's row.
        lacks = [area for area in lacks if area != "tail"]
    for spot in anatomy.locations.values():
        wanted = {spot.part, *armour.rows_wanted(anatomy, spot)}
        if wanted & {"eye", "skull", "face", "neck", "groin"} and not wanted & kinds:
            lacks.append(spot.part or "")
    organs = {"no_brain": "skull", "no_vitals": "vitals"}
    return lacks, [tolerance for tolerance, row in organs.items() if row not in kinds]


def _is_unread(sheet: Sheet) -> bool:
    """Rows in another language would otherwise pass for missing ones."""
    unknown = sum(not sheet.kind_of(row)[0] for row in sheet.rows)
    return unknown > 1 or len(sheet.rows) < FEWEST_ROWS


@lru_cache(maxsize=100)
def _rows_by_area(anatomy: Anatomy) -> dict[str, set[str]]:
    """The kinds of row that are an area's own. A wolf's foreleg can lend armour to an arm, but is none."""
    found: dict[str, set[str]] = {}
    for spot in anatomy.locations.values():
        wanted = armour.rows_wanted(anatomy, spot)
        lent = {"front_leg", "hind_leg"} | ({"foot"} if spot.area == "arm" else set())
        own = set(wanted) - (lent if spot.area in ("arm", "leg") else set())
        found.setdefault(spot.area, set()).update(own, [spot.part or ""])
    return found
