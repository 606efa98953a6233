"""A GURPS combatant, and how recorded facts change it."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert
from msgspec.structs import astuple, replace

from woundledger.rules.display import Region
from woundledger.rules.facts import Fact, Revived, Slain
from woundledger.rules.fields import Field
from woundledger.rules.gurps.actions import Armour
from woundledger.rules.gurps.conditions import Condition, Conditions
from woundledger.rules.gurps.creature_tables import HUMANOID
from woundledger.rules.gurps.facts import (
    ConditionCarriedOff,
    ConditionEnded,
    ConditionGained,
    HitPointsChanged,
    InjuryDealt,
    LimbAmputated,
    OutlookRolled,
    ShockChanged,
    TimePassed,
    WoundMended,
)
from woundledger.rules.gurps.table_schema import Kind, Multiplier
from woundledger.rules.values import Count, Json, Name, Positive

PainThreshold = Literal["low", "normal", "high"]
Divisor = Annotated[float, Meta(ge=1, le=1000)]

_KIND = "Kind of creature"
_PAGE = 128
_KIND_OF = attrgetter("kind")


class Stats(Struct, frozen=True, omit_defaults=True):
    """Published with only those of the later ones that set it apart from a living human."""

    ht: Annotated[Positive, Field("HT", required=True)]
    max_hp: Annotated[Positive, Field("Maximum HP")]
    dr: Annotated[Count | dict[Name, Armour], Field("Armour (DR)", kind="by_place")]
    """Armour alone, without the skull's own DR."""
    pain_threshold: Annotated[PainThreshold, Field("Pain threshold")]
    male: Annotated[bool, Field("Male")]
    locations: Annotated[bool, Field("Hit locations", blank="Yes")] = True
    body: Annotated[Name, Field("Body", "--body NAME", "Such as quadruped.", "bodies", section=_KIND)] = (
        HUMANOID
    )
    lacks: Annotated[tuple[Name, ...], Field("Lacks", blank="As in: left arm, eye", section=_KIND)] = ()
    tolerance: Annotated[
        tuple[Name, ...], Field("Injury tolerance", blank="As in: unliving, no brain", section=_KIND)
    ] = ()
    damage_reduction: Annotated[Divisor, Field("Damage reduction", section=_KIND)] = 1
    vulnerability: Annotated[
        dict[Name, Multiplier], Field("Vulnerability", blank="As in: cr 2", section=_KIND)
    ] = {}
    weaknesses: Annotated[
        dict[Name, Multiplier], Field("Other vulnerabilities", blank="As in: silver 2", section=_KIND)
    ] = {}
    """By a hit's `source`."""
    hardened: Annotated[Count, Field("Hardened DR", section=_KIND)] = 0
    flexible: Annotated[bool | tuple[Name, ...], Field("Flexible armour", section=_KIND)] = False
    """All over, or in these places."""
    st: Annotated[Count | None, Field("ST, for knockback", section=_KIND)] = None


class AllStats(Stats, frozen=True, omit_defaults=False):
    """For a creature with later stats typed in, so that whoever typed them finds them again."""


class Wound(Struct, frozen=True):
    action: str
    attacker: str | None
    location: str
    injury: int


class Limits(Struct, frozen=True):
    """What the conditions come to, so that whoever applies them needs no rule."""

    blind: bool
    deaf: bool
    max_move: int | None
    physical_skills: int
    disabled: list[Region]
    grounded: bool = False
    """A wing is out of use."""
    shock: int = 0
    """The penalty to DX and IQ in its present or next turn."""


class Body(Struct, frozen=True, gc=False):
    given: Json
    """The stats as they were enrolled, a sheet among them."""
    stats: Stats
    """Until `Gurps.as_read` has added what the sheet says, only those that were typed."""
    hp: int
    wound_pages: tuple[tuple[Wound, ...], ...] = ((),)
    """Oldest first. All but the last are full, so that a new wound need not copy years of old ones."""
    conditions: Conditions = Conditions()
    injuries: dict[str, int] = {}
    """What the wounds come to at each location, kept up so that nobody need add up years of them."""
    slain: bool = False
    coming_shock: int = 0
    felt_shock: int = 0

    @property
    def max_hp(self) -> int:
        return self.stats.max_hp

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return tuple(chain.from_iterable(self.wound_pages))

    @property
    def shock(self) -> int:
        return -(self.coming_shock or self.felt_shock)

    def published_stats(self) -> Stats:
        usual = {"sheet", "hp", "max_hp", "ht", "dr", "pain_threshold", "male"}
        return AllStats(*astuple(self.stats)) if self.given.keys() - usual else self.stats

    def has(self, kind: Kind) -> bool:
        return kind in map(_KIND_OF, self.conditions.distinct)

    def having(self, kind: Kind) -> list[Condition]:
        return self.conditions.where(lambda each: each.kind == kind) if self.has(kind) else []

    def limits(self) -> Limits:
        distinct = self.conditions.distinct
        disabled = sorted({region for condition in distinct for region in condition.disables})
        return Limits(
            blind=self._on_both_sides("blinded", "eye"),
            deaf=self._on_both_sides("deafened", "ear"),
            max_move=min((c.max_move for c in distinct if c.max_move is not None), default=None),
            physical_skills=min((c.physical_skills for c in distinct if c.kind == "broken_rib"), default=0),
            disabled=disabled,
            shock=self.shock,
            grounded=any(region.endswith("wing") for region in disabled),
        )

    def _on_both_sides(self, kind: Kind, part: str) -> bool:
        # Edited tables may have one location for both eyes, which is then on neither side alone.
        locations = [condition.location for condition in self.conditions.distinct if condition.kind == kind]
        if locations:
            locations += (place for place in self.stats.lacks if place.endswith(f"_{part}"))
        return all(any(not each.startswith(side) for each in locations) for side in ("left_", "right_"))


def enroll(body: Body | None, stats: Json) -> Body:
    kept = body.given if body else {}
    if stats.get("sheet"):  # A sheet is sent with all that is typed over it.
        kept = {name: kept[name] for name in ("ht", "max_hp") if name in kept}
    elif "sheet" in kept:
        kept = kept | {"sheet": kept["sheet"] | {"version": ""}}
    given = {name: value for name, value in (kept | stats).items() if value is not None}
    held = convert({"max_hp": given["ht"], "dr": 0, "pain_threshold": "normal", "male": True} | given, Stats)
    if body is None:
        return Body(given, held, stats["hp"])
    return replace(body, given=given, stats=held, hp=stats.get("hp", body.hp))


def evolve(body: Body, fact: Fact) -> Body:
    match fact:
        case HitPointsChanged():
            return replace(body, hp=body.hp + fact.hp)
        case InjuryDealt() if fact.injury and fact.location:
            wound = Wound(fact.action, fact.attacker, fact.location, fact.injury)
            pages = body.wound_pages[:-1] + _in_pages((*body.wound_pages[-1], wound))
            return replace(body, wound_pages=pages, injuries=_added(body, fact.location, fact.injury))
        case WoundMended():
            return _mended(body, fact)
        case ConditionGained():
            gained = convert(fact, Condition, from_attributes=True)
            return replace(body, conditions=body.conditions.plus(gained))
        case OutlookRolled():
            foreseen = partial(replace, outlook=fact.outlook, seconds=fact.seconds)
            return _changed(body, fact.action, fact.kind, foreseen)
        case Slain() | Revived():
            return replace(body, slain=isinstance(fact, Slain))
        case ShockChanged():
            return replace(body, coming_shock=fact.coming, felt_shock=fact.felt)
        case LimbAmputated():
            return _changed(body, fact.action, "crippled", partial(replace, kind="amputated"))
        case ConditionEnded() | ConditionCarriedOff():
            return _changed(body, fact.origin, fact.kind, lambda _: None)
        case TimePassed():
            later = body.conditions.changing(
                lambda c: c.seconds, lambda c: replace(c, seconds=max((c.seconds or 0) - fact.seconds, 0))
            )
            return replace(body, conditions=later)
    return body


def abridged(body: Body, most: int) -> Body:
    """With only its newest wounds, and one of any conditions that are alike."""
    newest = sum(body.wound_pages[-2 - most // _PAGE :], ())
    if max(len(newest), len(body.conditions)) <= most:
        return body
    conditions = Conditions().plus(*body.conditions.distinct)
    return replace(body, wound_pages=_in_pages(newest[-most:]), conditions=conditions)


def _changed(body: Body, action: str, kind: Kind, change: Callable[[Condition], Condition | None]) -> Body:
    changed = body.conditions.changing_those_of(action, lambda c: change(c) if c.kind == kind else c)
    return replace(body, conditions=changed)


def _in_pages(wounds: tuple[Wound, ...]) -> tuple[tuple[Wound, ...], ...]:
    return tuple(wounds[first : first + _PAGE] for first in range(0, len(wounds) + 1, _PAGE))


def _mended(body: Body, mended: WoundMended) -> Body:
    wounds = body.wounds
    for place, wound in enumerate(wounds):
        if wound.action == mended.origin:
            left = (replace(wound, injury=wound.injury - mended.amount),) * (wound.injury > mended.amount)
            pages = _in_pages(wounds[:place] + left + wounds[place + 1 :])
            injuries = _added(body, wound.location, -min(mended.amount, wound.injury))
            return replace(body, wound_pages=pages, injuries=injuries)
    return body


def _added(body: Body, location: str, injury: int) -> dict[str, int]:
    totals = body.injuries | {location: body.injuries.get(location, 0) + injury}
    return totals if totals[location] else {each: total for each, total in totals.items() if total}
