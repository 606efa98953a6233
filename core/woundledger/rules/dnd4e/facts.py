"""What happens in a 4e fight."""

from typing import Literal

from woundledger.rules.facts import Fact


class HitLanded(Fact, frozen=True, kw_only=True, tag="dnd4e.hit_landed"):
    location: str
    critical: bool = False
    minion: bool = False


class SaveRolled(Fact, frozen=True, kw_only=True, tag="dnd4e.save_rolled"):
    own_roll = "saving throw"

    bonus: int
    needed: int
    saved: bool


class PickPassedOver(Fact, frozen=True, kw_only=True, tag="dnd4e.pick_passed_over"):
    """The named penalty was not on offer."""

    penalty: str


class WoundInflicted(Fact, frozen=True, kw_only=True, tag="dnd4e.wound_inflicted"):
    attacker: str | None = None
    location: str
    penalty: str
    lowers: tuple[str, ...]
    points: int
    dropped: int = 0
    """The points that the cap had no room for."""


class WoundCapped(Fact, frozen=True, kw_only=True, tag="dnd4e.wound_capped"):
    """The hit would wound, but every penalty of its location is at the cap."""


class SurgeSpent(Fact, frozen=True, kw_only=True, tag="dnd4e.surge_spent"):
    own: bool
    nothing_to_ease: bool = False


class SurgeLost(Fact, frozen=True, kw_only=True, tag="dnd4e.surge_lost"):
    own: bool


class PenaltyEased(Fact, frozen=True, kw_only=True, tag="dnd4e.penalty_eased"):
    """The wound that `origin` gave loses a point."""

    penalty: str


class PenaltyLifted(Fact, frozen=True, kw_only=True, tag="dnd4e.penalty_lifted"):
    penalty: str


Reason = Literal["damage", "healing", "shift", "set", "grant", "set_temp"]


class HitPointsChanged(Fact, frozen=True, kw_only=True, tag="dnd4e.hit_points_changed"):
    is_arithmetic = is_of_hit_points = True

    reason: Reason
    amount: int
    """What was asked for. The two differences below are what came of it."""
    hp: int = 0
    temp_hp: int = 0


class Rested(Fact, frozen=True, kw_only=True, tag="dnd4e.rested"):
    """It holds where the pools end and not how far they moved, so nothing before it can shift them."""

    is_arithmetic = is_of_hit_points = True

    hp: int | None
    surge_level: int = 0


FACTS = tuple(each for each in Fact.__subclasses__() if each.__module__ == __name__)
