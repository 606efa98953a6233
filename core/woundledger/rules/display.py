"""What a rule set says about a body, in shapes that every screen can show without knowing the rules."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from woundledger.rules.dice import Die
from woundledger.rules.fields import Field
from woundledger.rules.values import Json, Side, Tally

Region = str
"""The name of one shape of a figure, such as `left_arm`."""
Severity = Literal["hurt", "severe", "lost"]
Vitality = Literal["up", "down", "dead"]


class Shape(Struct, frozen=True, omit_defaults=True):
    path: str
    x: float
    y: float
    flip: bool = False
    mark_size: float = 1


class Figure(Struct, frozen=True):
    """A silhouette. `figures.toml` explains the fields."""

    width: float
    height: float
    regions: dict[Region, Shape]


def figure_named(figures: Mapping[str, Figure], name: str) -> Figure:
    whole, *absent = name.split(" -")
    figure = figures[whole]
    return replace(
        figure, regions={name: shape for name, shape in figure.regions.items() if name not in absent}
    )


def read_figures(path: Path) -> dict[str, Figure]:
    figures: dict[str, Figure] = {}
    for name, table in tomllib.loads(path.read_text("utf-8")).items():
        like = to_builtins(figures[table["like"]]) | {"regions": {}} if "like" in table else {}
        figure = convert(like | table, Figure)
        regions = dict(figures[table["like"]].regions) if "like" in table else {}
        for region, shape in figure.regions.items():
            regions[region] = shape
            if table.get("mirrored") and region.startswith("right_"):
                regions[region.replace("right_", "left_", 1)] = replace(shape, x=-shape.x, flip=True)
        figures[name] = replace(figure, regions=regions)
    return figures


class Line(Struct, frozen=True):
    text: str
    discreet: str | None = None
    """The same without the combatant's numbers, for players looking at a foe. None says nothing."""


def openly(text: str) -> Line:
    return Line(text, text)


class Hurt(Struct, frozen=True, omit_defaults=True):
    """One standing wound or condition."""

    action: str
    attacker: str | None
    location: str
    cost: Line
    condition: str | None = None
    """Its kind, such as `impaired`. None for a plain wound."""
    treat: dict[str, str] = {}
    """The fields of the `treat` that would end it, if one can."""


class Look(Struct, frozen=True):
    marks: dict[Region, Severity]
    summary: list[Line]
    hurts: list[Hurt]
    hp_note: str = ""


class CombatantState(Struct, frozen=True, kw_only=True):
    """A combatant as published. Each rule set adds its own fields."""

    name: str
    label: str = ""
    """The name, with a number if an earlier combatant has the same."""
    alias: str | None
    side: Side
    hp: int | None
    max_hp: int | None
    hp_note: str
    """What else to say beside the hit points."""
    vitality: Vitality
    owed: Tally
    figure: str
    """A name among the `figures`, and then any regions to leave out: `humanoid -head -neck`."""
    marks: dict[Region, Severity]
    summary: list[str]
    hurts: list[Hurt]


class Place(Struct, frozen=True):
    """Something that `aim` can name."""

    name: str
    figure: tuple[Region, ...]
    aim_penalty: int | None = None
    area: str | None = None
    """The larger place that it is part of, if any."""
    penalties: tuple[str, ...] = ()
    """Those that a hit there can offer."""


class Reading(Struct, frozen=True):
    """What was read from the stat `sheet`, in a GM's words, and what was a guess or was left out."""

    lines: list[str]
    warnings: list[str]


class Amendment(Struct, frozen=True):
    """A likely correction of an action, for a button."""

    label: str
    set: Json
    is_on: bool
    """It holds now, and `set` would take it back."""


class Chart(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


class Handbook(Struct, frozen=True):
    """The tables and rulings in force, for people to read."""

    charts: list[Chart]
    rulings: list[str]


class Lexicon(Struct, frozen=True, kw_only=True):
    """The words that commands may use under the tables in force, for forms and pickers."""

    ruleset: str
    options: Json
    tables: Json
    dice: dict[str, Die]
    rolls: dict[str, list[str]] = {}
    """The dice that each type of command may need."""
    places: list[Place]
    other_places: list[Place] = []
    """Those that only other bodies than the usual one have."""
    additions: list[str] = []
    """What updating the tables would change. Empty if they are up to date."""
    stats: list[str]
    forms: dict[str, list[Field]]
    """The fields of each type of action."""
    announced: list[str]
    stat_form: list[Field]
    option_form: list[Field] = []
    figures: dict[str, Figure]
    handbook: Handbook = Handbook([], [])
    penalties: list[str] = []
    damage_types: list[str] = []
    conditions: list[str] = []
    aliases: dict[str, str] = {}
    """Other names for places, such as the base game's."""
