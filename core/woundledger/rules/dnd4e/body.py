"""A 4e combatant, and how recorded facts change it."""

from msgspec import Struct
from msgspec.structs import replace

from woundledger.rules.dnd4e.facts import (
    HitPointsChanged,
    PenaltyEased,
    PenaltyLifted,
    Rested,
    SurgeLost,
    SurgeSpent,
    WoundInflicted,
)
from woundledger.rules.facts import Fact, Revived, Slain
from woundledger.rules.values import Json, Tally


class Wound(Struct, frozen=True):
    action: str
    attacker: str | None
    location: str
    penalty: str
    lowers: tuple[str, ...]
    points: int


class Body(Struct, frozen=True, gc=False):
    stats: dict[str, int | bool] = {}
    hp: int | None = None
    """None while hit points are not tracked."""
    temp_hp: int = 0
    surges_spent: int = 0
    surges_lost: int = 0
    surge_level: int = 0
    """The surges that it had after its last rest, less those it was enrolled with. Neither is known alone."""
    wounds: tuple[Wound, ...] = ()
    """Oldest first."""
    slain: bool = False

    @property
    def max_hp(self) -> int | None:
        return self.stats.get("max_hp")

    def penalties(self) -> dict[str, int]:
        points: dict[str, int] = {}
        for wound in self.wounds:
            points[wound.penalty] = points.get(wound.penalty, 0) + wound.points
        return points

    def oldest(self, penalty: str) -> Wound:
        return next(wound for wound in self.wounds if wound.penalty == penalty)

    def loads(self) -> dict[str, int]:
        """The standing points that lower each stat, whatever the cap."""
        loads: dict[str, int] = {}
        for wound in self.wounds:
            for stat in wound.lowers:
                loads[stat] = loads.get(stat, 0) + wound.points
        return loads


def enroll(body: Body | None, stats: Json) -> Body:
    body = body or Body()
    given = body.stats | stats
    hp, temp_hp = given.pop("hp", body.hp), given.pop("temp_hp", body.temp_hp)
    lasting = {stat: value for stat, value in given.items() if value is not None}
    return replace(body, stats=lasting, hp=hp, temp_hp=temp_hp or 0)


def evolve(body: Body, fact: Fact) -> Body:
    match fact:
        case HitPointsChanged():
            tracked = body.hp is not None or fact.reason == "set"
            hp = (body.hp or 0) + fact.hp if tracked else None
            return replace(body, hp=hp, temp_hp=body.temp_hp + fact.temp_hp)
        case WoundInflicted():
            wound = Wound(fact.action, fact.attacker, fact.location, fact.penalty, fact.lowers, fact.points)
            return replace(body, wounds=(*body.wounds, wound))
        case SurgeSpent(own=True):
            return replace(body, surges_spent=body.surges_spent + 1)
        case SurgeLost(own=True):
            return replace(body, surges_lost=body.surges_lost + 1)
        case Rested():
            rested = replace(body, surges_spent=0, surges_lost=0, surge_level=fact.surge_level)
            return replace(rested, hp=fact.hp, temp_hp=0)
        case Slain() | Revived():
            return replace(body, slain=isinstance(fact, Slain))
        case PenaltyEased():
            eased = (replace(w, points=w.points - 1) if w.action == fact.origin else w for w in body.wounds)
            return replace(body, wounds=tuple(wound for wound in eased if wound.points))
        case PenaltyLifted():
            return replace(body, wounds=tuple(w for w in body.wounds if w.penalty != fact.penalty))
    return body


def tally(body: Body) -> Tally:
    return Tally(body.hp or 0, body.temp_hp, body.surge_level - body.surges_spent - body.surges_lost)


def with_hit_points(body: Body, source: Body) -> Body:
    return replace(body, hp=source.hp, temp_hp=source.temp_hp)
