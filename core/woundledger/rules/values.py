"""The small values that commands, tables and states share, each with its limit."""

from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from woundledger.errors import RefusalError
from woundledger.rules.validation_errors import in_plain_words

LARGEST = 1_000_000

Name = Annotated[str, Meta(min_length=1, max_length=256)]
Amount = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Number = Annotated[int, Meta(ge=1, le=2**53)]
Reference = Name | Number
"""An entry's id, or its short number."""

Json = dict[str, Any]
Side = Literal["party", "foe"]

T = TypeVar("T")


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    """The numbers that a sheet and the ledger both change. A spent surge counts as -1."""

    hp: int = 0
    temp_hp: int = 0
    surges: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.hp + other.hp, self.temp_hp + other.temp_hp, self.surges + other.surges)

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.hp - other.hp, self.temp_hp - other.temp_hp, self.surges - other.surges)


def conform(value: object, shape: type[T], what: str, code: str = "invalid_command") -> T:
    """Give loose JSON its type, or refuse it and say where it does not fit."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise RefusalError(code, f"Bad {what}: {in_plain_words(str(error), shape)}.") from None


@lru_cache(maxsize=1024)
def spoken(name: str) -> str:
    """A name from the tables as it is said at the table: `right_leg` is "right leg"."""
    return name.replace("_", " ")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed_stats(stats: Json) -> str:
    """Such as "ht 10, dr (default 2, torso 4)"."""
    return ", ".join(f"{spoken(name)} {spoken_stat(value)}" for name, value in stats.items())


def spoken_stat(value: object) -> str:
    if isinstance(value, dict):
        return f"({listed_stats(value)})"
    if isinstance(value, list | tuple):
        return f"({spoken(', '.join(value)) or 'none'})"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unset" if value is None else str(value)


def as_name(said: str) -> str:
    """The other way, however it was typed: "Right Leg" is `right_leg`."""
    return "_".join(said.lower().split())
