"""The shape of the 4e tables and options, and the checks on an edited copy."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from woundledger.rules.dice import Die
from woundledger.rules.display import Region
from woundledger.rules.fields import Field
from woundledger.rules.interface import RuleSet
from woundledger.rules.tables import Span, by_total, document, faulty, require, section
from woundledger.rules.values import Amount, Count, Json, Name, Positive, conform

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
    wounds_on: Annotated[
        Literal["any", "damage", "bloodied", "critical"],
        Field(
            "Hits that can wound",
            help="A wound can come of any hit (any), one that does damage (damage), "
            "one that leaves its target bloodied (bloodied), or only a critical hit (critical).",
        ),
    ] = "any"
    surge_eases: Annotated[
        Count,
        Field(
            "Points that a surge eases",
            help="A healing surge eases this many points: of the picked penalty, then of the oldest wounds.",
        ),
    ] = 1
    rest_eases: Annotated[
        Count | Literal["all"],
        Field(
            "Points that a rest eases",
            help="An extended rest eases this many points, oldest first, or every wound (all).",
            choices=("all",),
        ),
    ] = 0
    defence_cap: Annotated[
        Literal["bonus", "score"],
        Field(
            "Cap on defences",
            help="The cap of a defence follows its score less 10 (bonus) or its whole score (score).",
        ),
    ] = "bonus"
    foes_pick: Annotated[
        bool,
        Field(
            "Foes pick by themselves",
            help="If yes, foes pick penalties without asking the GM, in the order that the tables give.",
        ),
    ] = False


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    roll: Span
    menu: Name
    figure: tuple[Region, ...]


class Aftermath(Struct, frozen=True, forbid_unknown_fields=True):
    foes_die_at_zero: bool


class Document(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The tables as they are written in TOML and stored with a campaign."""

    ruleset: Literal["dnd4e"]
    location_die: Annotated[int, Meta(ge=2, le=1000)]
    save_target: Amount
    critical_multiplier: Positive
    cap_divisor: Positive
    foe_preference: list[Name]
    locations: dict[Name, Any]
    menus: dict[Name, Any]
    groups: dict[Name, Any] = {}
    aftermath: Aftermath | None = None


class Tables:
    """Checked tables, arranged for looking things up."""

    def __init__(self, tables: Json, options: Json) -> None:
        self.options = conform(options, Options, "options")
        self.document = written = document("dnd4e", tables, Document)
        self.locations = {
            name: section(f"locations.{name}", location, Location)
            for name, location in written.locations.items()
        }
        self.menus = {
            name: {
                penalty: section(f"menus.{name}.{penalty}", points, Positive)
                for penalty, points in section(f"menus.{name}", menu, Json).items()
            }
            for name, menu in written.menus.items()
        }
        self.groups = {
            name: section(f"groups.{name}", stats, tuple[Name, ...]) for name, stats in written.groups.items()
        }
        self.location_die = Die(1, written.location_die)
        self.location_at = by_total(
            "locations", self.location_die, {name: location.roll for name, location in self.locations.items()}
        )
        self.lowers: dict[str, tuple[str, ...]] = {
            penalty: self.groups.get(penalty, (penalty,)) for menu in self.menus.values() for penalty in menu
        }
        self.lowered = frozenset(stat for stats in self.lowers.values() for stat in stats)
        self._check_names()

    def menu(self, location: str) -> dict[str, int]:
        return self.menus[self.locations[location].menu]

    def _check_names(self) -> None:
        groups = self.groups
        penalties = (*STATS, *groups)
        for name, location in self.locations.items():
            require(f"locations.{name}", "menu", (location.menu,), self.menus)
            require(f"locations.{name}", "region", location.figure, RuleSet.figures["humanoid"].regions)
        for name, menu in self.menus.items():
            require(f"menus.{name}", "stat or group", menu, penalties)
        for name, stats in groups.items():
            require(f"groups.{name}", "stat", stats, STATS)
            if not stats or len(set(stats)) < len(stats):
                raise faulty(f"groups.{name}", "must list at least one stat, and each only once.")
        require("foe_preference", "stat or group", self.document.foe_preference, penalties)
