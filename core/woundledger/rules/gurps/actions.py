"""The commands of a GURPS fight."""

from typing import Annotated

from msgspec import Meta

from woundledger.rules.actions import Action, Blow, Targeted, Treatment
from woundledger.rules.dice import GivenDice
from woundledger.rules.values import LARGEST, Count, Name

Armour = Count | dict[Name, Count]
"""DR against everything, or by damage type with a `default`."""


class Hit(Blow, frozen=True, kw_only=True):
    damage: Count
    damage_type: Name
    missile: bool = False
    severs: bool = False
    dr: Armour | None = None
    """In place of the target's own armour."""
    armor_divisor: Annotated[float, Meta(ge=0.001, le=LARGEST)] = 1
    ignores_dr: bool = False


class Treat(Treatment, frozen=True, kw_only=True):
    condition: Name | None = None
    location: Name | None = None


class Check(Targeted, frozen=True, kw_only=True, tag="check"):
    location: Name
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{target} uses a hurt joint"


class Wait(Action, frozen=True, kw_only=True, tag="wait"):
    is_marker = True

    seconds: Annotated[int, Meta(ge=0, le=10**10)]

    def headline(self) -> str:
        return f"Time passes: {duration(self.seconds)}"


def duration(seconds: int) -> str:
    """Such as "1 minute 59 seconds"."""
    said = []
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            said.append(f"{count} {unit}{'s' if count > 1 else ''}")
    return " ".join(said) or "0 seconds"
