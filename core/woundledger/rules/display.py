"""What a rule set says about a body, in shapes that every screen can show without knowing the rules."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from woundledger.rules.dice import Die
from woundledger.rules.values import Json, Side, Tally

Region = Literal[
    "head",
    "neck",
    "chest",
    "abdomen",
    "left_arm",
    "right_arm",
    "left_hand",
    "right_hand",
    "left_leg",
    "right_leg",
    "left_foot",
    "right_foot",
]
Severity = Literal["hurt", "severe", "lost"]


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


class Look(Struct, frozen=True):
    marks: dict[Region, Severity]
    summary: list[Line]
    hurts: list[Hurt]


class CombatantState(Struct, frozen=True, kw_only=True):
    """A combatant as published. Each rule set adds its own fields."""

    name: str
    label: str = ""
    """The name, with a number if an earlier combatant has the same."""
    alias: str | None
    side: Side
    hp: int | None
    max_hp: int | None
    owed: Tally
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
    stats: list[str]
    penalties: list[str] = []
    damage_types: list[str] = []
    conditions: list[str] = []
