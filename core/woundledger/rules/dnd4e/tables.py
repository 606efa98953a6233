"""The shape of the 4e tables and options, and the checks on an edited copy."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from woundledger.errors import unknown
from woundledger.rules.dice import Die
from woundledger.rules.display import Region
from woundledger.rules.tables import Span, by_total, faulty
from woundledger.rules.values import Amount, Json, Name, Positive, conform

DEFENCES = ("ac", "fortitude", "reflex", "will")
ATTACK_STATS = ("melee_attack", "other_attack", "damage")
SKILLS = (
    *("acrobatics", "arcana", "athletics", "bluff", "diplomacy", "dungeoneering", "endurance", "heal"),
    *("history", "insight", "intimidate", "nature", "perception", "religion", "stealth", "streetwise"),
    "thievery",
)
STATS = ("initiative", "speed", *DEFENCES, *ATTACK_STATS, *SKILLS)
SAVE_DIE = Die(1, 20)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    defence_cap: Literal["bonus", "score"] = "bonus"
    foes_pick: bool = False


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    roll: Span
    menu: Name
    figure: tuple[Region, ...]


class Document(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The tables as they are written in TOML and stored with a campaign."""

    ruleset: Literal["dnd4e"]
    location_die: Annotated[int, Meta(ge=2, le=1000)]
    save_target: Amount
    critical_multiplier: Positive
    cap_divisor: Positive
    foe_preference: list[Name]
    locations: dict[Name, Json]
    menus: dict[Name, Json]
    groups: dict[Name, tuple[Name, ...]] = {}


class Tables:
    """Checked tables, arranged for looking things up."""

    def __init__(self, tables: Json, options: Json) -> None:
        self.options = conform(options, Options, "options")
        self.document = written = conform(tables, Document, "tables", "invalid_tables")
        self.locations = {
            name: conform(entry, Location, f"tables: [locations.{name}]", "invalid_tables")
            for name, entry in written.locations.items()
        }
        self.menus = {
            name: {
                penalty: conform(points, Positive, f"tables: [menus.{name}] {penalty}", "invalid_tables")
                for penalty, points in menu.items()
            }
            for name, menu in written.menus.items()
        }
        self.location_die = Die(1, written.location_die)
        self.location_at = by_total(
            "locations", self.location_die, {name: location.roll for name, location in self.locations.items()}
        )
        self.lowers: dict[str, tuple[str, ...]] = {
            penalty: written.groups.get(penalty, (penalty,))
            for menu in self.menus.values()
            for penalty in menu
        }
        self.lowered = frozenset(stat for stats in self.lowers.values() for stat in stats)
        self._check_names()

    def menu(self, location: str) -> dict[str, int]:
        return self.menus[self.locations[location].menu]

    def _check_names(self) -> None:
        groups = self.document.groups
        penalties = (*STATS, *groups)
        for name, location in self.locations.items():
            _require(f"locations.{name}", "menu", (location.menu,), tuple(self.menus))
        for name, menu in self.menus.items():
            _require(f"menus.{name}", "stat or group", tuple(menu), penalties)
        for name, stats in groups.items():
            _require(f"groups.{name}", "stat", stats, STATS)
            if not stats or len(set(stats)) < len(stats):
                raise faulty(f"groups.{name}", "must list at least one stat, and each only once.")
        _require("foe_preference", "stat or group", tuple(self.document.foe_preference), penalties)


def _require(where: str, kind: str, names: tuple[str, ...], known: tuple[str, ...]) -> None:
    for name in names:
        if name not in known:
            raise faulty(where, unknown(kind, name, known).message)
