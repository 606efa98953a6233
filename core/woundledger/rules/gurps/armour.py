"""Armour by place: looking it up, and laying a sheet's rows over the parts of the tables."""

import re
from collections.abc import Iterator, Mapping
from statistics import mode

from woundledger.rules.gurps.actions import Armour
from woundledger.rules.gurps.anatomy import Anatomy, Spot, sided
from woundledger.rules.gurps.creature_tables import ranked
from woundledger.rules.gurps.sheet import VOCABULARY, Row, Sheet, meanings
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import as_name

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
    "hand": ("hand", "extremity", "arm", "foot"),
    "leg": ("leg", "hind_leg"),
    "ankle": ("leg", "hind_leg"),
    "foot": ("foot", "extremity", "leg", "hind_leg"),
    "tentacle": ("tentacle", "arm", "leg", "extremity"),
    "claw": ("claw", "arm"),
    "body": ("torso",),
    "chest": ("torso",),
}
_USUAL_AREA = {"neck": "head", "chest": "torso", "hand": "arm", "foot": "leg"}
_WRITTEN_DR = re.compile(
    r" *([+-]?\d{1,6})(?:\.\d+| *[/|] *\d+)?[ *]*((?:[+-] *\d{1,6}[ *]*){0,9})", re.ASCII
)


def armour_at(anatomy: Anatomy, worn: int | Mapping[str, Armour], spot: Spot) -> Armour | None:
    """That of the nearest place that the spot is part of. `leg` covers hind legs too."""
    if isinstance(worn, int):
        return worn
    assert spot.part
    places = [spot.part, ranked(spot.part)[1], spot.area, ranked(spot.area)[1]]
    # Armour that was enrolled for the torso stays on it when the tables call it something else.
    figure = anatomy.parts[spot.part].figure
    if (usual := _USUAL_AREA.get(figure, figure)) not in anatomy.aims:
        places.append(usual)
    keys = (key for place in (*places, "default") for key in (sided(spot.side, place), place))
    return next((worn[key] for key in keys if key in worn), None)


def against(armour: Armour, source: str | None, damage_type: str) -> int:
    if isinstance(armour, int):
        return armour
    return next((armour[key] for key in (as_name(source or ""), damage_type, "default") if key in armour), 0)


def rows_wanted(anatomy: Anatomy, spot: Spot) -> list[str]:
    assert spot.part
    (rank, part), figure = ranked(spot.part), ranked(anatomy.parts[spot.part].figure)[1]
    kinds = [*_ROWS.get(part, _ROWS.get(figure, (figure,)))]
    return (
        [each for kind in kinds if not ranked(kind)[0] for each in (sided(rank, kind), kind)]
        if rank
        else kinds
    )


def row_for(anatomy: Anatomy, sheet: Sheet, spot: Spot) -> Row | None:
    """Of several that fit, the weakest."""
    part = ranked(spot.part or "")[1]
    for wanted in (*[part] * (part in VOCABULARY["fine_rows"]), *rows_wanted(anatomy, spot), "torso"):
        for side in (spot.side, None):
            if fitting := [row for row in sheet.rows if sheet.kind_of(row) == (wanted, side)]:
                return min(fitting, key=dr_of)
    return sheet.rows[0] if len(sheet.rows) == 1 else None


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


def bone_in(sheet: Sheet, row: Row) -> int:
    """A sheet whose only row is a skull has no cranium to add it back."""
    return SKULL_DR if sheet.kind_of(row)[0] == "skull" and len(sheet.rows) > 1 else 0


def armour_of(tables: Tables, sheet: Sheet, row: Row) -> Armour:
    bone = bone_in(sheet, row)
    # The broadest word first, so that "large piercing" overrules "piercing".
    words = sorted(row.against, key=lambda word: -len(damage_types(tables, word)))
    by_type = {
        key: max(row.against[word] + row.bonus - bone, 0)
        for word in words
        for key in damage_types(tables, word) or [as_name(word)[:64] or "other"] * tables.has_creatures
    }
    default = max(dr_of(row) - bone, 0)
    differing = {each: dr for each, dr in by_type.items() if dr != default}
    return {"default": default, **differing} if differing else default


def with_banes(armour: Armour, banes: Mapping[str, int]) -> Armour:
    usual = against(armour, None, "default")
    weaker = {bane: max(usual - dr, 0) for bane, dr in banes.items() if usual}
    return (armour if isinstance(armour, dict) else {"default": armour}) | weaker if weaker else armour


def damage_types(tables: Tables, words: str) -> list[str]:
    named = (
        word.strip() for word in re.split("[/,]| and ", re.sub(r"\b(attacks?|damage)\b", "", words.lower()))
    )
    return [
        each
        for word in named
        for each in (word, *meanings("damage_types", word))
        if each in tables.multipliers
    ]


def as_stat(anatomy: Anatomy, by_location: Mapping[str, Armour]) -> int | dict[str, Armour]:
    """With as few keys as will do: an area for most of its parts, and one for two sides that are alike."""
    stat = dict(_by_area(anatomy, by_location))

    def key(place: str) -> str:
        bare = place.removeprefix("left_").removeprefix("right_")
        return bare if stat.get(f"left_{bare}") == stat.get(f"right_{bare}") else place

    return {key(place): armour for place, armour in stat.items()} or 0


def _by_area(anatomy: Anatomy, by_location: Mapping[str, Armour]) -> Iterator[tuple[str, Armour]]:
    areas: dict[str, dict[str, Armour]] = {}
    for location, armour in by_location.items():
        areas.setdefault(anatomy.area_of(anatomy.locations[location]), {})[location] = armour
    for area, parts in areas.items():
        each = list(parts.values())
        usual = each[mode(map(each.index, each))]
        if usual:
            yield area, usual
        yield from ((location, armour) for location, armour in parts.items() if armour != usual)
