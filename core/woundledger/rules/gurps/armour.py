"""Armour by place: looking it up, and laying a sheet's rows over the parts of the tables."""

import re
from collections.abc import Iterator, Mapping
from statistics import mode

from woundledger.rules.gurps.actions import Armour
from woundledger.rules.gurps.sheet import Row, Sheet, meanings
from woundledger.rules.gurps.tables import Spot, Tables, sided

SKULL_DR = 2
"""Sheets count it in, and the house rule adds it by itself."""

# The kinds of row that a part, or else its region of the figure, takes its DR from,
# best first. After them comes the torso.
_ROWS = {
    "cranium": ("skull",),
    "head": ("face",),
    "heart": ("vitals",),
    "lung": ("vitals",),
    "genitals": ("groin", "abdomen"),
    "eye": ("eye",),
    "arm": ("arm", "front_leg"),
    "wrist": ("arm", "front_leg"),
    "hand": ("hand", "arm", "foot"),
    "leg": ("leg", "hind_leg"),
    "ankle": ("leg", "hind_leg"),
    "foot": ("foot", "leg", "hind_leg"),
    "chest": ("torso",),
}
_USUAL_AREA = {"neck": "head", "chest": "torso", "hand": "arm", "foot": "leg"}
_WRITTEN_DR = re.compile(
    r" *([+-]?\d{1,6})(?:\.\d+| *[/|] *\d+)?[ *]*((?:[+-] *\d{1,6}[ *]*){0,9})", re.ASCII
)


def armour_at(tables: Tables, worn: int | Mapping[str, Armour], spot: Spot) -> Armour | None:
    """That of the nearest place that the spot is part of."""
    if isinstance(worn, int):
        return worn
    assert spot.part
    keys = [spot.name, spot.part, sided(spot.side, spot.area), spot.area]
    # Armour that was enrolled for the torso stays on it when the tables call it something else.
    figure = tables.parts[spot.part].figure
    if (usual := _USUAL_AREA.get(figure, figure)) not in tables.aims:
        keys += sided(spot.side, usual), usual
    return next((worn[key] for key in (*keys, "default") if key in worn), None)


def against(armour: Armour, damage_type: str) -> int:
    return armour if isinstance(armour, int) else armour.get(damage_type, armour.get("default", 0))


def rows_wanted(tables: Tables, spot: Spot) -> tuple[str, ...]:
    assert spot.part
    figure = tables.parts[spot.part].figure
    return _ROWS.get(spot.part) or _ROWS.get(figure, (figure,))


def row_for(tables: Tables, sheet: Sheet, spot: Spot) -> Row | None:
    """Of several that fit, the weakest."""
    for wanted in (*rows_wanted(tables, spot), "torso"):
        for side in (spot.side, None):
            if fitting := [row for row in sheet.rows if sheet.kind_of(row) == (wanted, side)]:
                return min(fitting, key=dr_of)
    return None


def dr_of(row: Row) -> int:
    """Typed as `4`, `2*`, `0 +8` or `4/2*`, which counts as 4."""
    found = _WRITTEN_DR.match(str(row.dr))
    return row.bonus + (
        sum(map(int, re.findall(r"[+-]?\d+", (found[1] + found[2]).replace(" ", "")))) if found else 0
    )


def doubt_about(row: Row) -> str | None:
    if str(row.dr).strip(" -") and not _WRITTEN_DR.fullmatch(str(row.dr)):
        return "is no plain number"
    return "does not say against what" if {"/", "|"} & set(str(row.dr)) else None


def armour_of(tables: Tables, sheet: Sheet, row: Row) -> Armour:
    bone = SKULL_DR if sheet.kind_of(row)[0] == "skull" else 0
    # The broadest word first, so that "large piercing" overrules "piercing".
    words = sorted(row.against, key=lambda word: -len(damage_types(tables, word)))
    by_type = {t: max(row.against[w] + row.bonus - bone, 0) for w in words for t in damage_types(tables, w)}
    default = max(dr_of(row) - bone, 0)
    differing = {each: dr for each, dr in by_type.items() if dr != default}
    return {"default": default, **differing} if differing else default


def damage_types(tables: Tables, words: str) -> list[str]:
    named = (word.strip() for word in re.split("[/,]", words.lower()))
    return [
        each
        for word in named
        for each in (word, *meanings("damage_types", word))
        if each in tables.multipliers
    ]


def as_stat(tables: Tables, by_location: Mapping[str, Armour]) -> int | dict[str, Armour]:
    """With as few keys as will do: an area for most of its parts, and one for two sides that are alike."""
    stat = dict(_by_area(tables, by_location))

    def key(place: str) -> str:
        bare = place.removeprefix("left_").removeprefix("right_")
        return bare if stat.get(f"left_{bare}") == stat.get(f"right_{bare}") else place

    return {key(place): armour for place, armour in stat.items()} or 0


def _by_area(tables: Tables, by_location: Mapping[str, Armour]) -> Iterator[tuple[str, Armour]]:
    areas: dict[str, dict[str, Armour]] = {}
    for location, armour in by_location.items():
        areas.setdefault(tables.area_of(tables.locations[location]), {})[location] = armour
    for area, parts in areas.items():
        each = list(parts.values())
        usual = each[mode(map(each.index, each))]
        if usual:
            yield area, usual
        yield from ((location, armour) for location, armour in parts.items() if armour != usual)
