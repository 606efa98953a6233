"""What happens in a GURPS fight. Each fact carries its own arithmetic, so that telling it takes no table."""

from typing import Literal

from msgspec import Struct

from woundledger.rules.display import Region
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.table_schema import Kind, Outlook, Threshold


class HitLanded(Fact, frozen=True, kw_only=True, tag="gurps.hit_landed"):
    location: str
    aim: str | None = None
    aim_penalty: int = 0


class BlowPassedOn(Fact, frozen=True, kw_only=True, tag="gurps.blow_passed_on"):
    """The part that the dice or the aim named is not there."""

    missing: str
    was_lost: bool


class InjuryDealt(Fact, frozen=True, kw_only=True, tag="gurps.injury_dealt"):
    """From damage to injury. Above 0, it stands as a wound."""

    attacker: str | None = None
    location: str
    """Empty for a creature without locations, which takes no wound."""
    damage: int
    damage_type: str
    armour: int = 0
    natural_dr: int = 0
    natural_dr_note: int | None = None
    armor_divisor: float = 1
    ignores_dr: bool = False
    dr: int
    """What came off the damage."""
    multiplier: float
    multiplier_note: int | None = None
    on_limb: bool = False
    """The multiplier is that of limbs."""
    injury: int
    excess: int = 0
    """What the limb cap took off."""


class Step(Struct, frozen=True):
    how: str
    gives: int


class InjuryModified(Fact, frozen=True, kw_only=True, tag="gurps.injury_modified"):
    """The rest of the arithmetic of an `InjuryDealt`, where the blow or the creature is no ordinary one."""

    is_arithmetic = True

    damage: tuple[Step, ...] = ()
    """From the damage as rolled to that which met the armour."""
    armour: tuple[str, ...] = ()
    multiplier: str = ""
    """What set it, if no note did."""
    vulnerability: float = 1
    injury: tuple[Step, ...] = ()
    """From the multiplied damage to the injury before any limb cap."""


class HealthRolled(Fact, frozen=True, kw_only=True, tag="gurps.health_rolled"):
    """A roll against HT. Its die's name says what it was for."""

    own_roll = "HT roll"

    at_stake: Kind
    location: str
    note: int
    threshold: Threshold | None = None
    """The injury that called for it."""
    ht: int
    modifier: int = 0
    passed: bool


class ConditionGained(Fact, frozen=True, kw_only=True, tag="gurps.condition_gained"):
    attacker: str | None = None
    kind: Kind
    location: str
    note: int
    """0 for a rule of the base game."""
    threshold: Threshold | None = None
    by_failed_roll: bool = False
    seconds: int | None = None
    disables: tuple[Region, ...] = ()
    max_move: int | None = None
    physical_skills: int = 0


class Shortfall(Struct, frozen=True):
    kind: Kind
    note: int
    threshold: Threshold


class ThresholdsMissed(Fact, frozen=True, kw_only=True, tag="gurps.thresholds_missed"):
    """What more injury would have done, so that a near miss does not look like a fault."""

    shortfalls: tuple[Shortfall, ...]


class LimbAmputated(Fact, frozen=True, kw_only=True, tag="gurps.limb_amputated"):
    """What this same blow crippled is cut off."""


class ConditionCarriedOff(Fact, frozen=True, kw_only=True, tag="gurps.condition_carried_off"):
    """Its part has gone with an amputation."""

    kind: Kind
    location: str


class OutlookRolled(Fact, frozen=True, kw_only=True, tag="gurps.outlook_rolled"):
    """How long a condition of this same blow will last."""

    own_roll = "HT roll"

    kind: Kind
    location: str
    ht: int
    outlook: Outlook
    seconds: int | None = None


class BaseGameRolled(Fact, frozen=True, kw_only=True, tag="gurps.base_game_rolled"):
    """Against knockdown, passing out or death, as its die's name says."""

    own_roll = "HT roll"

    ht: int
    modifier: int = 0
    passed: bool
    outcome: str


class ShockChanged(Fact, frozen=True, kw_only=True, tag="gurps.shock_changed"):
    coming: int = 0
    """For its next turn."""
    felt: int = 0
    """In the turn that it last began."""


Ending = Literal["treated", "recovered", "expired"]


class ConditionEnded(Fact, frozen=True, kw_only=True, tag="gurps.condition_ended"):
    kind: Kind
    location: str
    reason: Ending


class TimePassed(Fact, frozen=True, kw_only=True, tag="gurps.time_passed"):
    is_arithmetic = True

    seconds: int


Reason = Literal["injury", "choking", "damage", "healing", "shift", "set"]


class HitPointsChanged(Fact, frozen=True, kw_only=True, tag="gurps.hit_points_changed"):
    is_arithmetic = is_of_hit_points = True

    reason: Reason
    amount: int
    """What was asked for. `hp` is the difference that came of it."""
    hp: int


class WoundMended(Fact, frozen=True, kw_only=True, tag="gurps.wound_mended"):
    is_arithmetic = True

    location: str
    amount: int


class RemindersGiven(Fact, frozen=True, kw_only=True, tag="gurps.reminders_given"):
    """What the base game has to say, which is left to the table."""

    is_arithmetic = is_of_hit_points = True

    reminders: tuple[str, ...]


FACTS = (
    HitLanded,
    BlowPassedOn,
    InjuryDealt,
    InjuryModified,
    HealthRolled,
    ConditionGained,
    ThresholdsMissed,
    LimbAmputated,
    ConditionCarriedOff,
    OutlookRolled,
    BaseGameRolled,
    ShockChanged,
    ConditionEnded,
    TimePassed,
    HitPointsChanged,
    WoundMended,
    RemindersGiven,
)
