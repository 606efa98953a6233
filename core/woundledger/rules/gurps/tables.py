"""The GURPS tables, checked and arranged for looking things up."""

from collections.abc import Callable, Iterable
from functools import cached_property
from statistics import mode

from msgspec.structs import replace

from woundledger.rules.dice import Die
from woundledger.rules.display import Place
from woundledger.rules.gurps.anatomy import Anatomy, Layout, sided
from woundledger.rules.gurps.creature_tables import BODY_DIE, HUMANOID, CreatureTables, ranked
from woundledger.rules.gurps.table_schema import (
    Aftermath,
    Afterwards,
    Area,
    Document,
    Limbs,
    Multiplier,
    Note,
    Options,
    Part,
    Reminders,
)
from woundledger.rules.tables import by_total, document, faulty, require, section
from woundledger.rules.values import Json, conform

SIDE_DIE = Die(1, 6)
HEALTH_DIE = Die(3, 6)
LATER_ROLLS = {"turn": ["choke", "recover", "fall"], "check": ["use"]}
DEATH_ROLLS = ("death", "death_2", "death_3", "death_4")
"""One blow may pass several multiples of its victim's hit points."""


class Tables:
    def __init__(self, tables: Json, options: Json, shipped: Callable[[], Json]) -> None:
        self.options = conform(options, Options, "options")
        self.document = written = document("gurps", tables, Document)
        self.afterwards = section("afterwards", written.afterwards, Afterwards)
        self.aftermath = section("aftermath", written.aftermath or {}, Aftermath)
        self.has_aftermath = written.aftermath is not None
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
        area_at = by_total("areas", self.dice["area"], {n: area.roll for n, area in self.areas.items()})
        require("parts", "area", written.parts, self.areas)
        layouts = {area: self._read_area(area) for area in self.areas}
        self.creatures = CreatureTables(written, shipped)
        self.has_creatures = written.creatures is not None
        self.humanoid = Anatomy(
            HUMANOID, ("area", self.dice["area"]), area_at, layouts, self.creatures.rulings
        )
        self._anatomies = {HUMANOID: self.humanoid}
        self._check_places()
        self._check_damage_types("limbs", self.limbs.multipliers, self.limbs.severed_by)
        for number, note in self.notes.items():
            self._check_note(f"notes.{number}", note)
        self.dice |= {e.roll: HEALTH_DIE for note in self.notes.values() for e in note.effects if e.roll}
        if self.options.recovery:
            self.dice |= {"lasting": HEALTH_DIE, "months": Die(1, 6)}
        if self.options.base_game == "4e":
            self.dice |= dict.fromkeys(("knockdown", *DEATH_ROLLS, "conscious"), HEALTH_DIE)
        self._body_die = ("area" if self.dice["area"] == BODY_DIE else "body_area", BODY_DIE)
        self.dice |= [self._body_die] if self.creatures.bodies else []

    @property
    def bodies(self) -> list[str]:
        return [HUMANOID, *self.creatures.bodies]

    @cached_property
    def other_places(self) -> dict[str, Place]:
        """Those that only other bodies have."""
        places = (place for body in self.creatures.bodies for place in self.anatomy(body).places())
        return {place.name: place for place in places if place.name not in self.humanoid.aims}

    def anatomy(self, body: str) -> Anatomy:
        """A body that the tables have dropped since an enrolment is a humanoid's."""
        if body not in self._anatomies and (spans := self.creatures.bodies.get(body)):
            layouts = {written: self._layout(written) for written in spans}
            area_at = {total: layouts[area][0] for total, area in by_total(body, BODY_DIE, spans).items()}
            rulings = self.creatures.rulings
            self._anatomies[body] = Anatomy(body, self._body_die, area_at, dict(layouts.values()), rulings)
        return self._anatomies.get(body, self.humanoid)

    def rolls(self) -> dict[str, list[str]]:
        """The dice that each type of command may need."""
        later = {name for names in LATER_ROLLS.values() for name in names}
        rolls = {"hit": [name for name in self.dice if name not in {*later, "conscious"}], **LATER_ROLLS}
        if self.options.base_game == "4e":
            rolls |= {"turn": [*rolls["turn"], "conscious", "death"], "adjust": [*DEATH_ROLLS]}
        return rolls

    def _read_area(self, area: str) -> Layout:
        written = section(f"parts.{area}", self.document.parts.get(area, {}), Json)
        parts = {name: section(f"parts.{area}.{name}", part, Part) for name, part in written.items()}
        part_at = by_total(f"parts.{area}", self.dice["part"], {n: part.roll for n, part in parts.items()})
        return Layout(self.areas[area], parts, part_at, self.areas[area].limb)

    def _layout(self, area: str) -> tuple[str, Layout]:
        """An area of another body, under its name there."""
        own = self.humanoid.layouts
        rank, bare = ("", area) if area in own else ranked(area)
        if bare not in own and (other := self.creatures.other_areas.get(bare)):
            notes = tuple(note for note in other.notes if note in self.notes)
            part = Part([1], other.aim, area, notes, disables=area if other.limb else None)  # type: ignore[arg-type]
            return area, Layout(Area([1], other.aim, limb=other.limb), {area: part}, {}, not other.single)
        # An area that a GM has renamed is known by its place on the figure.
        shown = {name: mode(part.figure for part in layout.parts.values()) for name, layout in own.items()}
        found = max(own, key=lambda name: (name == bare, shown[name] == bare, shown[name] == "chest"))
        return sided(rank, found), _in_rank(rank, own[found])

    def _check_places(self) -> None:
        taken = {"default"}
        for area, layout in self.humanoid.layouts.items():
            for spot in self.humanoid.spots_in(area):
                where = f"parts.{area}.{spot.part}" if spot.part else f"areas.{area}"
                notes = (layout.parts[spot.part] if spot.part else layout.area).notes
                require(where, "note", map(str, notes), self.document.notes)
                if spot.name in taken:
                    raise faulty(where, f"needs another name: {spot.name!r} is taken.")
                taken.add(spot.name)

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


def _in_rank(rank: str, layout: Layout) -> Layout:
    """With `hind_knee` for `knee`, on the figure too."""
    parts = {
        sided(rank, name): replace(
            part, figure=sided(rank, part.figure), disables=part.disables and sided(rank, part.disables)
        )
        for name, part in layout.parts.items()
    }
    return layout._replace(parts=parts, part_at={n: sided(rank, p) for n, p in layout.part_at.items()})


def _multipliers(where: str, written: Json) -> dict[str, float]:
    return {name: section(f"{where}.{name}", value, Multiplier) for name, value in written.items()}


def _number(key: str) -> int:
    if not (key.isascii() and key.isdigit() and len(key) <= 4 and key[0] != "0"):
        raise faulty(f"notes.{key}", "must be named by a number, as in [notes.16].")
    return int(key)
