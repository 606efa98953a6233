"""The commands of a GURPS fight."""

from typing import Annotated, Literal

from msgspec import Meta

from woundledger.rules import actions
from woundledger.rules.actions import Action, Adjustment, Blow, Targeted, Treatment
from woundledger.rules.dice import GivenDice
from woundledger.rules.fields import Field
from woundledger.rules.gurps.table_schema import Multiplier
from woundledger.rules.values import LARGEST, Count, Name, counted

Armour = Count | dict[Name, Count]
"""DR against everything, or by damage type with a `default`."""


_WEAPON = "Armour and weapon"
_SPREAD = "Range and spread"
_WOUNDING = "Wounding"


class Hit(Blow, frozen=True, kw_only=True):
    damage: Annotated[Count, Field("Damage before DR", "--damage -d N", "The damage rolled.")]
    damage_type: Annotated[Name, Field("Damage type", "--type -t TYPE", "cr, cut, imp ...", "damage_types")]
    dr: Annotated[
        Armour | None, Field("DR", "--dr N", "In place of its armour.", "", "the target's own", _WEAPON)
    ] = None
    armor_divisor: Annotated[
        float,
        Meta(ge=0.001, le=LARGEST),
        Field("Armour divisor", "--divisor N", "Of armour.", section=_WEAPON),
    ] = 1
    ignores_dr: Annotated[
        bool, Field("Ignores DR", "--ignores-dr", "No DR counts, not even the skull's.", section=_WEAPON)
    ] = False
    missile: Annotated[
        bool, Field("Missile", "--missile", "Through an eye, it reaches the brain.", section=_WEAPON)
    ] = False
    severs: Annotated[
        bool, Field("Can sever a limb", "--severs", "It can amputate, as a cut can.", section=_WEAPON)
    ] = False
    hardened: Annotated[
        Count | None, Field("Hardened DR", "--hardened N", "Levels.", "", "the target's own", _WEAPON)
    ] = None
    flexible: Annotated[
        bool, Field("Flexible armour", "--flexible", "It lets blunt trauma through.", section=_WEAPON)
    ] = False
    half_damage: Annotated[
        bool, Field("Half damage", "--half-damage", "Beyond the weapon's 1/2D range.", section=_SPREAD)
    ] = False
    shotgun: Annotated[
        Count | None, Field("Shotgun pellets", "--shotgun N", "Pellets, at close range.", section=_SPREAD)
    ] = None
    explosion: Annotated[
        Count | None, Field("Yards from an explosion", "--explosion N", "Yards from it.", section=_SPREAD)
    ] = None
    large_area: Annotated[
        bool, Field("Large area", "--large-area", "It covers the body, as a cone does.", section=_SPREAD)
    ] = False
    tight_beam: Annotated[
        bool, Field("Tight beam", "--tight-beam", "A burn that harms organs more.", section=_WOUNDING)
    ] = False
    source: Annotated[
        Name | None, Field("Counts as", "--as WHAT", "Such as silver, for a weakness.", section=_WOUNDING)
    ] = None
    vulnerability: Annotated[
        Multiplier | None,
        Field("Vulnerability", "--vulnerability N", "Multiplies injury.", "", "the target's own", _WOUNDING),
    ] = None
    wounding: Annotated[
        Multiplier | None,
        Field("Wounding modifier", "--wounding N", "In place of the multiplier.", section=_WOUNDING),
    ] = None
    extra_wounding: Annotated[
        Multiplier | None,
        Field("Extra wounding", "--extra-wounding N", "Added to the multiplier.", section=_WOUNDING),
    ] = None
    knockback: Annotated[
        Literal["double", "none"] | None,
        Field("Knockback", "--knockback HOW", "double or none.", "", "as usual", _WOUNDING),
    ] = None

    @property
    def is_spread(self) -> bool:
        """Whether it covers the body, and so strikes no one part."""
        return self.large_area or bool(self.explosion)


class Adjust(Adjustment, frozen=True, kw_only=True):
    dice: GivenDice = {}


class Treat(Treatment, frozen=True, kw_only=True):
    condition: Annotated[
        Name | None, Field("Condition", "WHAT", "A condition. By default, all.", "conditions", "Everything")
    ] = None
    location: Annotated[Name | None, Field("Location", "--at LOCATION", "Only here.", "places")] = None


class Turn(actions.Turn, frozen=True, kw_only=True):
    moved: Annotated[bool, Field("Moved this turn", "--moved", "It may then fall on hurt toes.")] = False


class Check(Targeted, frozen=True, kw_only=True, tag="check"):
    """Roll to use an impaired joint."""

    is_announced = True

    location: Annotated[Name, Field("Location", "LOCATION", "The joint, such as left_elbow.", "places")]
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{target} uses a hurt joint"


class Wait(Action, frozen=True, kw_only=True, tag="wait"):
    """Let time pass for everyone."""

    is_marker = True
    ending = "wore off"

    seconds: Annotated[
        int,
        Meta(ge=0, le=10**10),
        Field("Seconds", "TIME", "As in 30, 5m, 2h, 21d or 3 weeks.", kind="seconds"),
    ]

    def headline(self) -> str:
        return f"Time passes: {duration(self.seconds)}"

    def ends_the_day(self) -> bool:
        return self.seconds >= 6 * 60 * 60


def duration(seconds: int) -> str:
    """Such as "1 minute 59 seconds"."""
    said = []
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            said.append(counted(count, unit))
    return " ".join(said) or "0 seconds"
