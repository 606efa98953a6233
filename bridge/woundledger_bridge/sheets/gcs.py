"""A `.gcs` file. GCS works out every total as it saves, and keeps it under `calc`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from woundledger.rules.gurps import Row, Sheet, Trait
from woundledger.rules.values import Json, conform
from woundledger_bridge.sheets.character import Character, Number, character, unreadable, whole


class _Totals(Struct):
    value: Number = None
    current: Number = None
    dr: dict[str, Number] | None = None


class _Attribute(Struct):
    attr_id: str
    calc: _Totals | None = None


class _Location(Struct):
    id: str = ""
    table_name: str = ""
    calc: _Totals | None = None
    sub_table: "_Body | None" = None


class _Body(Struct):
    name: str = ""
    locations: list[_Location] = []


class _Settings(Struct):
    body_type: _Body | None = None


class _Profile(Struct):
    name: str | None = None
    gender: str | None = None


class _Trait(Struct):
    """Or one of its modifiers."""

    name: str | None = None
    levels: Number = None
    notes: str | None = None
    local_notes: str | None = None
    replacements: dict[str, str] = {}
    modifiers: "list[_Trait] | None" = None
    disabled: bool = False
    children: "list[_Trait] | None" = None


class _File(Struct):
    attributes: list[_Attribute]
    profile: _Profile | None = None
    settings: _Settings | None = None
    traits: list[_Trait] | None = None


def read_gcs(content: Json) -> Character:
    file = conform(content, _File, "GCS sheet", "invalid_sheet")
    if not (body := file.settings and file.settings.body_type):
        raise _not_worked_out("body type")
    totals = {attribute.attr_id.lower(): attribute.calc or _Totals() for attribute in file.attributes}
    ht, hp = totals.get("ht", _Totals()), totals.get("hp", _Totals())
    if ht.value is None:
        raise _not_worked_out("total for HT")
    max_hp, profile = whole(hp.value, "hit points"), file.profile or _Profile()
    traits = tuple(map(_trait, _switched_on(file.traits)))
    st = max(whole(totals["st"].value, "ST", default=0), 0) if "st" in totals else None
    sheet = Sheet(body.name, profile.gender or "", traits, tuple(_rows(body)), st)
    current = whole(hp.current, "current hit points", default=max_hp)
    return character(profile.name, whole(ht.value, "HT"), current, max_hp, sheet)


def _switched_on(traits: list[_Trait] | None) -> Iterator[_Trait]:
    for trait in traits or ():
        if not trait.disabled:
            yield trait
            yield from _switched_on(trait.children)


def _trait(trait: _Trait) -> Trait:
    def filled(text: str) -> str:
        return re.sub("@([^@]*)@", lambda blank: trait.replacements.get(blank[1], blank[1]), text)

    def named(each: _Trait) -> str:
        return filled(f"{each.name or ''} {each.levels or ''}".strip())

    def notes(each: _Trait) -> str:
        return filled(each.local_notes or each.notes or "")

    switched_on = (each for each in _switched_on(trait.modifiers) if not each.children)
    modifiers = (named(each) + f" ({notes(each)})" * bool(notes(each)) for each in switched_on)
    return Trait(named(trait), "; ".join(filter(None, (*modifiers, notes(trait)))))


def _rows(body: _Body) -> Iterator[Row]:
    for location in body.locations:
        name = location.table_name or location.id
        if location.calc is None:
            raise _not_worked_out(f"total DR for {name!r}")
        totals = {key.lower(): whole(dr, f"DR of {name!r}") for key, dr in (location.calc.dr or {}).items()}
        base = totals.pop("all", 0)
        # The other keys are differences from "all".
        yield Row(name, base, {kind: base + more for kind, more in totals.items()}, english=location.id)
        if location.sub_table:
            yield from _rows(location.sub_table)


def _not_worked_out(what: str) -> Exception:
    return unreadable(f"It has no {what}. Open it in GCS 5 and save it again.")
