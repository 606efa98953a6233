"""A replay as data: all that a page, a terminal or a recap needs, with nothing left to work out."""

from datetime import date
from typing import Literal

from msgspec import Struct

from woundledger.rules.battlefield import Grid, Line
from woundledger.rules.dice import Die, Roll
from woundledger.rules.display import Figure, Region, Severity, Vitality
from woundledger.rules.values import Side

Who = int
"""A place in `Replay.cast`. No id reaches a replay."""

Presence = Literal["awaited", "here", "gone"]

Spot = tuple[int, int, float, float]
"""The middle of a token in its ground's pixels, and its width and height in cells."""
Box = tuple[int, int, int, int]
"""Left, top, width and height."""


class Member(Struct, frozen=True):
    name: str
    side: Side
    key: str = ""
    """Opaque. The bridge finds its portrait by it."""


class Ground(Struct, frozen=True, kw_only=True):
    """As much of a battlefield as one scene of the replay covered."""

    key: str
    grid: Grid
    cell: int
    origin: tuple[int, int]
    """The middle of some cell."""
    area: Box
    floor: list[Box]
    """What may be shown of the area."""
    walls: list[Line]
    doors: list[Line]


class Status(Struct, frozen=True, kw_only=True):
    """One combatant at one moment."""

    name: str
    presence: Presence
    hp: int | None
    max_hp: int | None
    temp_hp: int
    vitality: Vitality
    figure: str
    marks: dict[Region, Severity]
    summary: list[str]


class Frame(Struct, frozen=True, kw_only=True):
    moment: float
    """The same in both views. For the GM it is the entry's number; for players it counts what they see."""
    kind: str
    """The command's type."""
    headline: str
    scene: int = 0
    round: int | None = None
    attacker: Who | None = None
    target: Who | None = None
    weapon: str | None = None
    """The power or weapon of an attack, and of the damage that it causes."""
    attack: str | None = None
    """The roll to hit, as in "21 (rolled 14) against AC 18"."""
    location: str | None = None
    critical: bool = False
    amended: bool = False
    wounds: list[str] = []
    """What the target has to bear from now on."""
    swings: dict[Who, int] = {}
    """Damage, below zero, and healing."""
    deaths: list[Who] = []
    """Those who die of it."""
    steps: list[str] = []
    dice: list[Roll] = []
    rules: list[str] = []
    strikes: list[int] = []
    """The moments that a correction takes back, as `restores` are those that it brings back."""
    restores: list[int] = []
    statuses: dict[Who, Status] = {}
    """Everyone in the first frame of a scene, and from then on those who changed."""
    ground: int | None = None
    """A place in `Replay.grounds`."""
    spots: dict[Who, Spot | None] = {}
    """Those who have come, moved or left since the scene's previous frame."""


class Score(Struct, kw_only=True):
    """One combatant's part in one scene. A figure that the audience may not know is None."""

    hits: int = 0
    misses: int = 0
    criticals: int = 0
    dealt: int | None = 0
    taken: int | None = 0
    healed: int | None = 0
    wounds: int = 0
    kills: int = 0
    deaths: int = 0
    counts: dict[str, int] = {}
    """The columns that the rule set adds."""
    struck: dict[str, int] = {}
    """The hits that it took, by location."""


class Throws(Struct, frozen=True):
    """How often one die showed each total, in the actions on one combatant or on all."""

    who: Who | None
    name: str
    die: Die
    totals: dict[int, int]


class RecapPart(Struct, frozen=True):
    heading: str
    lines: list[str]


class Scene(Struct, frozen=True, kw_only=True):
    """An encounter, or what happened between two."""

    name: str
    day: date
    rounds: int
    cast: list[Who]
    scores: dict[Who, Score]
    """Of the fight as corrected, as are `throws` and `recap`."""
    throws: list[Throws]
    recap: list[RecapPart]


class Replay(Struct, frozen=True, kw_only=True):
    title: str
    ruleset: str
    """Its title."""
    has_criticals: bool
    counted: list[str]
    """The names of each score's `counts`."""
    figures: dict[str, Figure]
    for_players: bool
    cast: list[Member]
    scenes: list[Scene]
    grounds: list[Ground]
    corrected: list[Frame]
    """Only what stands, as it now turns out."""
    table: list[Frame]
    """Everything as the table saw it then, with the corrections."""
    places: dict[str, tuple[Region, ...]]
    """Where each location is on the figure."""
    odds: dict[str, str]
    """The exact chance of each location for a blow that is not aimed, such as `3/20`."""
    usual_figure: str = ""
    """That of the body for which the `odds` hold."""
    ways: dict[str, dict[int, int]]
    """For each die, such as `3d6`, the number of ways to roll each total."""
