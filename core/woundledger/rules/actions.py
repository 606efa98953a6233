"""The base classes of commands. A rule set extends these actions and adds its own."""

from typing import ClassVar

from msgspec import Struct

from woundledger.rules.dice import GivenDice
from woundledger.rules.values import LARGEST, Amount, Name, Reference, Tally


class Command(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name | None = None
    by: Name | None = None
    """Who asked. No part of the content: the same id from someone else is still the same command."""
    secret: bool = False


class Action(Command, frozen=True, kw_only=True):
    """A command that the rules decide, and again after a correction. Without a target, it is on all."""

    is_marker: ClassVar[bool] = False
    """A bare undo passes over a marker that changed nothing."""

    observed: Tally | None = None
    """What the target's sheet has already done about it."""

    def __post_init__(self) -> None:
        if (seen := self.observed) and max(abs(seen.hp), abs(seen.temp_hp), abs(seen.surges)) > LARGEST:
            raise ValueError(f"what was observed must stay within {LARGEST:,}")

    def headline(self) -> str:
        """The action in a few words, with `{target}` and `{attacker}` in place of names."""
        raise NotImplementedError


class Targeted(Action, frozen=True, kw_only=True):
    target: Name


class Blow(Targeted, frozen=True, kw_only=True, tag="hit"):
    attacker: Name | None = None
    aim: Name | None = None
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{attacker} hits {target}" if self.attacker else "{target} is hit"


class Adjustment(Targeted, frozen=True, kw_only=True, tag="adjust"):
    amounts: ClassVar[tuple[str, ...]] = ("hp", "shift", "set")

    cause: Reference | None = None
    hp: Amount | None = None
    shift: Amount | None = None
    set: Amount | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(getattr(self, amount) is not None for amount in self.amounts) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.amounts)}")

    def headline(self) -> str:
        if self.hp is None:
            return "{target}'s hit points are adjusted"
        return "{target} is healed" if self.hp > 0 else "{target} takes damage"


class Treatment(Targeted, frozen=True, kw_only=True, tag="treat"):
    def headline(self) -> str:
        return "{target} is treated"


class Turn(Targeted, frozen=True, kw_only=True, tag="turn"):
    is_marker = True

    moved: bool = False
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{target}'s turn"
