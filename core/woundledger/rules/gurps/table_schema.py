"""The types of the GURPS tables and options, as they are written. `tables.toml` explains each field."""

import re
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from woundledger.rules.fields import Field
from woundledger.rules.tables import Span
from woundledger.rules.values import Amount, Count, Json, Name, Positive

Inflicted = Literal[
    "stunned",
    "unconscious",
    "blinded",
    "deafened",
    "crippled",
    "impaired",
    "crushed_throat",
    "decapitated",
    "broken_rib",
    "immobilized",
]
Kind = Literal[Inflicted, "amputated", "prone"]
CONDITIONS: tuple[Kind, ...] = get_args(Kind)
LOCAL: frozenset[Kind] = frozenset({"blinded", "deafened", "crippled", "impaired", "amputated"})
"""The conditions of one part, as opposed to the whole combatant."""
Outlook = Literal["temporary", "lasting", "permanent"]
Extremity = Literal["arm", "hand", "leg", "foot"]
Multiplier = Annotated[float, Meta(ge=0, le=1000)]
Sides = Annotated[int, Meta(ge=1, le=100)]
Limit = Count | Name
"""Points of injury, or a share of T such as "T/3"."""

_SHARE = re.compile(r"([1-9]\d{0,2})? *T(?: */ *([1-9]\d{0,2}))?", re.IGNORECASE | re.ASCII)


def share(written: str) -> Fraction:
    if not (found := _SHARE.fullmatch(written)):
        raise ValueError(f'{written!r} is no threshold: give points, as in 2, or a share of T, as in "T/3"')
    return Fraction(int(found[1] or 1), int(found[2] or 1))


class Threshold(Struct, frozen=True):
    """A limit worked out for one combatant."""

    least: int
    """The least whole injury that meets it."""
    wording: str
    """Such as "over 11/2"."""


def threshold(limit: Limit, toughness: int, *, over: bool) -> Threshold:
    exact = Fraction(limit) if isinstance(limit, int) else share(limit) * toughness
    return Threshold(floor(exact) + 1 if over else ceil(exact), wording(limit, str(toughness), over=over))


def wording(limit: Limit, toughness: str, *, over: bool) -> str:
    if isinstance(limit, str):
        times, parts = share(limit).as_integer_ratio()
        limit = (f"{times} x " if times > 1 else "") + toughness + (f"/{parts}" if parts > 1 else "")
    return f"{'over' if over else 'at least'} {limit}"


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Options(Section, frozen=True):
    thresholds: Annotated[
        Literal["ht", "max_hp"],
        Field(
            "Thresholds",
            help="The injury that stuns or cripples is a share of HT (ht) or of maximum hit points (max_hp).",
        ),
    ] = "ht"
    limb_impaling_bonus: Annotated[
        bool,
        Field(
            "Impaling bonus on limbs",
            help="If yes, impaling and large piercing damage is multiplied in limbs as it is elsewhere.",
        ),
    ] = False
    knockout_needs_injury: Annotated[
        bool,
        Field("A knockout needs injury", help="If yes, a blow that armour stops calls for no knockout roll."),
    ] = False
    recovery: Annotated[
        bool,
        Field(
            "Lasting injuries",
            help="If yes, an HT roll says whether and when a crippled part, lost eye or lost ear recovers.",
        ),
    ] = False
    base_game: Annotated[
        Literal["remind", "4e"],
        Field(
            "The base game's rolls",
            help="The ledger reminds you of shock, major wounds and low hit points (remind), "
            "or plays them by the 4th edition (4e).",
        ),
    ] = "remind"


class Area(Section, frozen=True):
    roll: Span
    aim: Amount
    notes: tuple[Positive, ...] = ()
    limb: bool = False


class Part(Section, frozen=True):
    roll: Span
    aim: Amount
    figure: Literal["head", "neck", "chest", "abdomen", Extremity]
    notes: tuple[Positive, ...] = ()
    sided: bool = False
    disables: Extremity | None = None
    max_move: Count | None = None


class Modifier(Section, frozen=True):
    flat: Amount = 0
    per_injury: Annotated[int, Meta(ge=-100, le=100)] = 0
    at_most: Amount | None = None

    def at(self, injury: int) -> int:
        modifier = self.flat + self.per_injury * injury
        return modifier if self.at_most is None else min(modifier, self.at_most)


class Effect(Section, frozen=True):
    condition: Inflicted
    at_least: Limit | None = None
    over: Limit | None = None
    damage_types: tuple[Name, ...] = ()
    any_type_in: tuple[Name, ...] = ()
    listed_only: bool = False
    males_only: bool = False
    roll: Name | None = None
    modifier: Modifier | None = None
    high_pain: Modifier | None = None
    low_pain: Modifier | None = None

    def __post_init__(self) -> None:
        if self.at_least is not None and self.over is not None:
            raise ValueError("give at_least or over, not both")
        if isinstance(self.limit, str):
            share(self.limit)
        if not self.roll and (self.modifier or self.high_pain or self.low_pain):
            raise ValueError("a modifier needs a roll")
        if self.condition == "crippled" and (self.roll or self.limit is None):
            raise ValueError("crippled needs a threshold and takes no roll, since it sets the limb cap")

    @property
    def limit(self) -> Limit | None:
        return self.at_least if self.over is None else self.over


class Reach(Section, frozen=True):
    note: Positive
    damage_types: tuple[Name, ...] = ()
    missiles: bool = False


class Note(Section, frozen=True):
    natural_dr: Count = 0
    multipliers: Json = {}
    reaches: Reach | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=10)] = ()


class Limbs(Section, frozen=True):
    multipliers: Json
    severed_by: tuple[Name, ...]


class Afterwards(Section, frozen=True):
    choking_damage: Count
    fall_modifier: Amount
    physical_skills: Amount
    minutes_die: Sides


class Aftermath(Section, frozen=True):
    dead_at: Positive = 5
    stun_seconds: Count = 60
    unconscious_seconds: Count = 900
    knockdown: dict[Name, Amount] = {}


class Reminders(Section, frozen=True):
    major_wound_over: Limit
    low_hit_points: Amount

    def __post_init__(self) -> None:
        if isinstance(self.major_wound_over, str):
            share(self.major_wound_over)


class Document(Section, frozen=True, omit_defaults=True):
    """The tables as they are written in TOML and stored with a campaign."""

    ruleset: Literal["gurps"]
    area_dice: Annotated[int, Meta(ge=1, le=4)]
    area_die: Sides
    part_die: Sides
    areas: Json
    parts: Json
    multipliers: Annotated[Json, Meta(min_length=1)]
    limbs: Json
    notes: Json
    afterwards: Json
    reminders: Json
    creatures: Json | None = None
    other_areas: Json | None = None
    bodies: Json | None = None
    tolerances: Json | None = None
    aftermath: Json | None = None
