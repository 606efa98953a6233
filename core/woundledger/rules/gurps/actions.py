"""The commands of a GURPS fight."""

from typing import Annotated

from msgspec import Meta

from woundledger.rules import actions
from woundledger.rules.actions import Action, Blow, Targeted, Treatment
from woundledger.rules.dice import GivenDice
from woundledger.rules.fields import Field
from woundledger.rules.values import LARGEST, Count, Name, counted

Armour = Count | dict[Name, Count]
"""DR against everything, or by damage type with a `default`."""


_WEAPON = "Armour and weapon"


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

    seconds: Annotated[
        int, Meta(ge=0, le=10**10), Field("Seconds", "TIME", "As in 30, 5m or 2h.", kind="seconds")
    ]

    def headline(self) -> str:
        return f"Time passes: {duration(self.seconds)}"


def duration(seconds: int) -> str:
    """Such as "1 minute 59 seconds"."""
    said = []
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            said.append(counted(count, unit))
    return " ".join(said) or "0 seconds"
