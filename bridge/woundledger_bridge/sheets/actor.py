"""An actor exported from Foundry's GURPS system.

The totals in an export are stale, since the system works them out on loading. So this starts from what was
imported, and adds to it as the system does.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from msgspec import Struct, field

from woundledger.rules.gurps import Row, Sheet, Trait
from woundledger.rules.values import Json, conform
from woundledger_bridge.sheets.character import Character, Number, character, unreadable, whole


class _Attribute(Struct):
    imported: Number = field(default=None, name="import")
    value: Number = None
    max: Number = None


class _Location(Struct):
    where: str = ""
    imported: Number = field(default=None, name="import")
    by_hand: Number = field(default=None, name="drMod")
    split: dict[str, Number] | None = None
    roll: Number = None
    penalty: Number = None


class _Trait(Struct):
    name: str | None = None
    notes: str | None = None
    contains: "dict[str, _Trait] | None" = None
    collapsed: "dict[str, _Trait] | None" = None


class _Biography(Struct):
    gender: str | None = None


class _Resources(Struct):
    bodyplan: str | None = None


class _System(Struct):
    attributes: dict[str, _Attribute]
    hp: _Attribute = field(name="HP")
    hitlocations: dict[str, _Location] = {}
    ads: dict[str, _Trait] = {}
    traits: _Biography = field(default_factory=_Biography)
    additionalresources: _Resources = field(default_factory=_Resources)


class _Gear(Struct):
    bonuses: str | None = None
    equipped: bool | None = None
    carried: bool | None = None
    globalid: str | None = None


class _Item(Struct):
    type: str = "equipment"
    system: _Gear | None = None
    data: _Gear | None = None


class _Actor(Struct):
    system: _System
    name: str | None = None
    items: list[_Item] = []


class _Bonus(NamedTuple):
    dr: int
    patterns: list[str]

    def covers(self, location: str) -> bool:
        return not self.patterns or any(fnmatchcase(location.lower(), each) for each in self.patterns)


def read_actor(content: Json) -> Character:
    system = content["system"] if isinstance(content.get("system"), dict) else content["data"]
    if "hitlocationsV2" in system:
        raise unreadable("It is from version 1 of Foundry's GURPS system. Enroll its .gcs file instead.")
    if "HP" not in system:
        raise unreadable("It is from Foundry, but is no actor of the GURPS system.")
    actor = conform(content | {"system": system}, _Actor, "actor", "invalid_sheet")
    sheet, bonuses = actor.system, list(_bonuses(actor.items))
    ht, max_hp = sheet.attributes.get("HT", _Attribute()), whole(sheet.hp.max, "hit points")
    st = sheet.attributes.get("ST")
    rows = tuple(_row(location, bonuses) for location in sheet.hitlocations.values())
    return character(
        actor.name,
        whole(ht.value if ht.imported in (None, "") else ht.imported, "HT"),
        whole(sheet.hp.value, "current hit points", default=max_hp),
        max_hp,
        Sheet(
            sheet.additionalresources.bodyplan or "",
            sheet.traits.gender or "",
            tuple(_traits(sheet.ads)),
            rows,
            max(whole(st.imported or st.value, "ST", default=0), 0) if st else None,
        ),
    )


def _traits(traits: dict[str, _Trait] | None) -> Iterator[Trait]:
    for trait in (traits or {}).values():
        yield Trait(trait.name or "", trait.notes or "")
        yield from _traits(trait.contains)
        yield from _traits(trait.collapsed)  # Where the children go when their container is folded.


def _bonuses(items: list[_Item]) -> Iterator[_Bonus]:
    """Lines such as `DR +2 *Arm "Left Leg"` on what is worn. Copies of one item count once."""
    counted: set[str | None] = set()
    for item in items:
        gear = item.system or item.data or _Gear()
        in_use = item.type != "equipment" or (gear.equipped and gear.carried)
        if not (in_use and gear.bonuses) or (gear.globalid and gear.globalid in counted):
            continue
        counted.add(gear.globalid)
        for amount, places in re.findall(r"DR *([+-][0-9]{1,6})([^\]\r\n]*)", gear.bonuses):
            patterns = re.findall(r""""([^"]*)"|'([^']*)'|(\S+)""", places.lower())
            yield _Bonus(int(amount), ["".join(pattern) for pattern in patterns])


def _row(location: _Location, bonuses: list[_Bonus]) -> Row:
    name, what = location.where, f"DR of {location.where!r}"
    return Row(
        name,
        str(location.imported or 0),
        {kind: whole(dr, what) for kind, dr in (location.split or {}).items() if dr is not None},
        whole(location.by_hand, what, default=0) + sum(each.dr for each in bonuses if each.covers(name)),
        roll=str(location.roll or ""),
        penalty=str(location.penalty),
    )
