"""The GURPS tables, checked and arranged for looking things up."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from woundledger.rules.dice import Die
from woundledger.rules.display import Place, Region
from woundledger.rules.gurps.table_schema import (
    Afterwards,
    Area,
    Document,
    Extremity,
    Limbs,
    Multiplier,
    Note,
    Options,
    Part,
    Reminders,
)
from woundledger.rules.tables import by_total, document, faulty, require, section
from woundledger.rules.values import Json, conform

SIDES = ("right", "left")
"""By the remainder of a total: even is right."""
SIDE_DIE = Die(1, 6)
HEALTH_DIE = Die(3, 6)
LATER_ROLLS = {"turn": ["choke", "recover", "fall"], "check": ["use"]}


class Spot(NamedTuple):
    """Somewhere on the body. An aim may leave the part or the side to the dice."""

    area: str
    part: str | None = None
    side: str | None = None

    @property
    def name(self) -> str:
        return sided(self.side, self.part or self.area)


def sided(side: str | None, name: str) -> str:
    return f"{side}_{name}" if side else name


def regions(figure: str, side: str | None) -> tuple[Region, ...]:
    sides = ((side,) if side else SIDES) if figure in get_args(Extremity) else (None,)
    return tuple(sided(each, figure) for each in sides)


class Tables:
    def __init__(self, tables: Json, options: Json) -> None:
        self.options = conform(options, Options, "options")
        self.document = written = document("gurps", tables, Document)
        self.afterwards = section("afterwards", written.afterwards, Afterwards)
        self.reminders = section("reminders", written.reminders, Reminders)
        self.multipliers = _multipliers("multipliers", written.multipliers)
        self.limbs = section("limbs", written.limbs, Limbs)
        self.notes = {
            _number(key): section(f"notes.{key}", note, Note) for key, note in written.notes.items()
        }
        self.areas = {name: section(f"areas.{name}", area, Area) for name, area in written.areas.items()}
        self.dice = {
            "area": Die(written.area_dice, written.area_die),
            "part": Die(1, written.part_die),
            "side": SIDE_DIE,
            "amputation": HEALTH_DIE,
            "minutes": Die(1, self.afterwards.minutes_die),
            **{name: HEALTH_DIE for names in LATER_ROLLS.values() for name in names},
        }
        self.area_at = by_total("areas", self.dice["area"], {n: area.roll for n, area in self.areas.items()})
        self.parts: dict[str, Part] = {}
        self.part_at: dict[str, dict[int, str]] = {}
        self.aims: dict[str, Spot] = {}
        require("parts", "area", written.parts, self.areas)
        for area in self.areas:
            self._add_area(area, section(f"parts.{area}", written.parts.get(area, {}), Json))
        self.locations = {name: spot for name, spot in self.aims.items() if self._is_location(spot)}
        self._check_damage_types("limbs", self.limbs.multipliers, self.limbs.severed_by)
        for number, note in self.notes.items():
            self._check_note(f"notes.{number}", note)
        self.dice |= {e.roll: HEALTH_DIE for note in self.notes.values() for e in note.effects if e.roll}

    def has_sides(self, spot: Spot) -> bool:
        return self.areas[spot.area].limb or bool(spot.part and self.parts[spot.part].sided)

    def aim_penalty(self, spot: Spot) -> int:
        return self.parts[spot.part].aim if spot.part else self.areas[spot.area].aim

    def figure(self, spot: Spot) -> tuple[Region, ...]:
        parts = [spot.part] if spot.part else self.part_at[spot.area].values()
        return tuple({each: None for part in parts for each in regions(self.parts[part].figure, spot.side)})

    def rolls(self) -> dict[str, list[str]]:
        """The dice that each type of command may need."""
        later = {name for names in LATER_ROLLS.values() for name in names}
        return {"hit": [name for name in self.dice if name not in later], **LATER_ROLLS}

    def area_of(self, spot: Spot) -> str:
        return sided(spot.side if self.areas[spot.area].limb else None, spot.area)

    def places(self) -> list[Place]:
        return [
            Place(name, self.figure(spot), self.aim_penalty(spot), spot.part and self.area_of(spot))
            for name, spot in self.aims.items()
        ]

    def _is_location(self, spot: Spot) -> bool:
        return spot.part is not None and self.has_sides(spot) == (spot.side is not None)

    def _add_area(self, area: str, written: Json) -> None:
        parts = {name: section(f"parts.{area}.{name}", part, Part) for name, part in written.items()}
        spans = {name: part.roll for name, part in parts.items()}
        self.part_at[area] = by_total(f"parts.{area}", self.dice["part"], spans)
        self.parts |= parts
        self._add_aim(f"areas.{area}", Spot(area), self.areas[area].notes)
        for name, part in parts.items():
            self._add_aim(f"parts.{area}.{name}", Spot(area, name), part.notes)

    def _add_aim(self, where: str, spot: Spot, notes: Iterable[int]) -> None:
        require(where, "note", map(str, notes), self.document.notes)
        for side in (None, *SIDES) if self.has_sides(spot) else (None,):
            aim = spot._replace(side=side)
            if aim.name in self.aims or aim.name == "default":
                raise faulty(where, f"needs another name: {aim.name!r} is taken.")
            self.aims[aim.name] = aim

    def _check_note(self, where: str, note: Note) -> None:
        self._check_damage_types(where, note.multipliers, note.reaches.damage_types if note.reaches else ())
        if note.reaches:
            require(where, "note", [str(note.reaches.note)], self.document.notes)
        for effect in note.effects:
            require(where, "damage type", effect.damage_types, self.multipliers)
            require(where, "area", effect.any_type_in, self.areas)
            if effect.roll in self.dice:
                raise faulty(where, f"needs another name for its roll: {effect.roll!r} is taken.")

    def _check_damage_types(self, where: str, multipliers: Json, listed: Iterable[str]) -> None:
        named = _multipliers(f"{where}.multipliers", multipliers).keys() - {"default"}
        require(where, "damage type", (*sorted(named), *listed), self.multipliers)


def _multipliers(where: str, written: Json) -> dict[str, float]:
    return {name: section(f"{where}.{name}", value, Multiplier) for name, value in written.items()}


def _number(key: str) -> int:
    if not (key.isascii() and key.isdigit() and len(key) <= 4 and key[0] != "0"):
        raise faulty(f"notes.{key}", "must be named by a number, as in [notes.16].")
    return int(key)
