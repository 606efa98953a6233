"""An actor exported from Foundry's GURPS system.

The totals in an export are stale, since the system works them out on loading. So this starts from what was
imported, and adds to it as the system does.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from msgspec import Struct, field

from woundledger.rules.values import Json, conform
from woundledger_bridge.sheets.character import Character, Number, Protection, unreadable, whole

_HUMANOID_ROLLS = {
    ("-", "-9"): "Eye",
    ("3-4", "-7"): "Skull",
    ("5", "-5"): "Face",
    ("6-7", "-2"): "Right Leg",
    ("8", "-2"): "Right Arm",
    ("9-10", "0"): "Torso",
    ("11", "-3"): "Groin",
    ("12", "-2"): "Left Arm",
    ("13-14", "-2"): "Left Leg",
    ("15", "-4"): "Hand",
    ("16", "-4"): "Foot",
    ("17-18", "-5"): "Neck",
    ("-", "-3"): "Vitals",
}
"""A translated location is known by its roll and its penalty."""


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
    body_plan, warnings = sheet.additionalresources.bodyplan or "", list[str]()
    return Character(
        name=actor.name or "",
        ht=whole(ht.value if ht.imported in (None, "") else ht.imported, "HT"),
        hp=whole(sheet.hp.value, "current hit points", default=max_hp),
        max_hp=max_hp,
        gender=sheet.traits.gender or "",
        traits=list(_names(sheet.ads)),
        body_plan=body_plan,
        protection=[_protection(each, bonuses, body_plan, warnings) for each in sheet.hitlocations.values()],
        warnings=warnings,
    )


def _names(traits: dict[str, _Trait] | None) -> Iterator[str]:
    for trait in (traits or {}).values():
        yield trait.name or ""
        yield from _names(trait.contains)
        yield from _names(trait.collapsed)  # Where the children go when their container is folded.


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


def _protection(location: _Location, bonuses: list[_Bonus], plan: str, warnings: list[str]) -> Protection:
    name, what = location.where, f"DR of {location.where!r}"
    written = location.imported
    if isinstance(written, str) and (split := re.fullmatch(r" *([0-9]+) *[/|] *[0-9]+\*? *", written)):
        warnings.append(f"{name} has DR {written}, which does not say against what: taken as {split[1]}.")
        written = split[1]
    added = whole(location.by_hand, what, default=0) + sum(each.dr for each in bonuses if each.covers(name))
    against = {kind: whole(dr, what) + added for kind, dr in (location.split or {}).items() if dr is not None}
    roll = str(location.roll), str(location.penalty)
    english = _HUMANOID_ROLLS.get(roll, "") if plan.lower() == "humanoid" else ""
    return Protection(name, whole(written, what, default=0) + added, against, english)
