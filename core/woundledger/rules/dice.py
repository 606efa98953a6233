"""Dice as inputs: given by hand, recorded earlier, or derived from the campaign's secret."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Protocol

from msgspec import Struct

from woundledger.errors import RefusalError, unknown

GivenDice = dict[str, int | list[int]]
"""Each die by its name in the rules, as its total or its faces."""


class Die(Struct, frozen=True):
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    def can_show(self, given: int | list[int]) -> bool:
        if isinstance(given, int):
            return given in self.totals
        return len(given) == self.count and all(1 <= face <= self.sides for face in given)


class Roll(Struct, frozen=True, gc=False):
    name: str
    die: Die
    total: int
    faces: tuple[int, ...]
    """Empty when only the total of several dice was given."""
    given: bool

    def __str__(self) -> str:
        return f"{self.die} {self.total}"


class Dice(Protocol):
    def roll(self, name: str, die: Die) -> Roll: ...


class ActionDice:
    """The dice of one action. Asked twice for a name, it gives the same roll."""

    def __init__(self, given: GivenDice, recorded: Mapping[str, Roll], secret: bytes, action: str) -> None:
        self._given = given
        self._recorded = recorded
        self._secret = secret
        self._action = action

    def roll(self, name: str, die: Die) -> Roll:
        match self._given.get(name):
            case int(total):
                return Roll(name, die, total, (total,) if die.count == 1 else (), given=True)
            case list(faces):
                return Roll(name, die, sum(faces), tuple(faces), given=True)
        recorded = self._recorded.get(name)  # Under other tables, it may have been another die.
        return recorded if recorded and recorded.die == die else self._derive(name, die)

    def _derive(self, name: str, die: Die) -> Roll:
        # Derived and not drawn, so that a preview is exact and trying again gives no better roll.
        chance = int.from_bytes(blake2b(f"{name}\0{self._action}".encode(), key=self._secret).digest())
        faces = tuple(chance // die.sides**place % die.sides + 1 for place in range(die.count))
        return Roll(name, die, sum(faces), faces, given=False)


def check_dice(given: GivenDice, known: Mapping[str, Die]) -> None:
    """Refuse an impossible die even if it is not needed now, since a correction may need it."""
    for name, value in given.items():
        if name not in known:
            raise unknown("die", name, known)
        if not known[name].can_show(value):
            shown = str(value)[:40]
            raise RefusalError("impossible_die", f"The {name} die is {known[name]}: it cannot show {shown}.")
