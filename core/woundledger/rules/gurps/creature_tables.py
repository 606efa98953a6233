"""The sections of the tables that take the house rule beyond living humans. `tables.toml` explains them."""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated

from msgspec import Meta

from woundledger.rules.dice import Die
from woundledger.rules.gurps.table_schema import Document, Multiplier, Section
from woundledger.rules.tables import Span, by_total, faulty, require, section
from woundledger.rules.values import Amount, Count, Json, Name, Positive

BODY_DIE = Die(3, 6)
HUMANOID = "humanoid"
RANKS = ("front", "second", "middle", "third", "hind")


class Creatures(Section, frozen=True):
    least_dr: Count = 0
    unmultiplied: dict[Name, tuple[Positive, ...]] = {}
    tight_beam: dict[Name, Multiplier] = {}
    flesh: Name = "torso_flesh"
    falls_to: dict[Name, Name] = {}


class OtherArea(Section, frozen=True):
    aim: Amount
    notes: tuple[Positive, ...] = ()
    limb: bool = False
    single: bool = False


class Tolerance(Section, frozen=True):
    includes: tuple[Name, ...] = ()
    lacks: tuple[Name, ...] = ()
    ignores: tuple[Positive, ...] = ()
    ignores_in_head: tuple[Positive, ...] = ()
    ignores_elsewhere: tuple[Positive, ...] = ()
    plain: bool = False
    divides: dict[Name, Annotated[int, Meta(ge=1, le=1000)]] = {}
    except_under: tuple[Positive, ...] = ()
    most_injury: dict[Name, Count] = {}
    unimpaired: bool = False


def ranked(name: str) -> tuple[str, str]:
    """`hind_leg` is the rank `hind` of `leg`. Most names have no rank."""
    rank, _, rest = name.partition("_")
    return (rank, rest) if rank in RANKS and rest else ("", name)


class CreatureTables:
    def __init__(self, written: Document, shipped: Callable[[], Json]) -> None:
        self._written, self._shipped = written, shipped
        self.rulings = section("creatures", written.creatures or {}, Creatures)
        self.other_areas = _sections("other_areas", written.other_areas, OtherArea)
        self.bodies: dict[str, dict[str, Span]] = _sections("bodies", written.bodies, dict[Name, Span])
        self.tolerances: dict[str, Tolerance] = _sections("tolerances", written.tolerances, Tolerance)
        if written.creatures is not None:
            self._check()
        elif self.other_areas or self.bodies or self.tolerances:
            raise faulty("creatures", "is missing, and other bodies and tolerances need it.")

    def with_included(self, tolerances: Iterable[str]) -> dict[str, Tolerance]:
        """One that the tables have dropped since an enrolment does nothing."""
        names = [name for name in tolerances if name in self.tolerances]
        for name in names:
            names += (each for each in self.tolerances[name].includes if each not in names)
        return {name: self.tolerances[name] for name in names}

    def _check(self) -> None:
        rulings = self.rulings
        self._require("creatures", "note", (*rulings.tight_beam, *sum(rulings.unmultiplied.values(), ())))
        self._require("creatures", "damage type", rulings.unmultiplied)
        self._require("creatures", "part", (rulings.flesh, *rulings.falls_to.values()))
        self._require_areas("creatures.falls_to", rulings.falls_to)
        for name, area in self.other_areas.items():
            self._require(f"other_areas.{name}", "note", area.notes)
        for name, spans in self.bodies.items():
            if name == HUMANOID:
                raise faulty(f"bodies.{name}", "is the house rule's own body: edit [areas] instead.")
            self._require_areas(f"bodies.{name}", spans)
            by_total(f"bodies.{name}", BODY_DIE, spans)
        for name, each in self.tolerances.items():
            where = f"tolerances.{name}"
            require(where, "tolerance", each.includes, self.tolerances)
            self._require(where, "part", each.lacks)
            notes = each.ignores + each.ignores_in_head + each.ignores_elsewhere + each.except_under
            self._require(where, "note", notes)
            self._require(where, "damage type", [*each.divides, *each.most_injury.keys() - {"default"}])

    def _require_areas(self, where: str, names: Iterable[str]) -> None:
        bare = (ranked(name)[1] for name in names if name not in self._written.areas)
        self._require(where, "area", (name for name in bare if name not in self.other_areas))

    def _require(self, where: str, kind: str, names: Iterable[str | int]) -> None:
        """A name of the house rule may stay here after a GM has taken it out of the other sections."""
        own = _names(kind, {name: getattr(self._written, name) for name in _SECTIONS.values()})
        if missing := [name for name in map(str, names) if name not in own]:
            require(where, kind, [name for name in missing if name not in _names(kind, self._shipped())], own)


_SECTIONS = {"note": "notes", "damage type": "multipliers", "area": "areas", "part": "parts"}


def _names(kind: str, tables: Json) -> Collection[str]:
    written: Json = tables[_SECTIONS[kind]]
    return [part for parts in written.values() for part in parts] if kind == "part" else written


def _sections(name: str, written: Json | None, shape: type) -> Json:
    return {key: section(f"{name}.{key}", each, shape) for key, each in (written or {}).items()}
