"""A character in the words of its own file, whichever kind of file that is."""

import re
from math import floor
from typing import NamedTuple

from woundledger import RefusalError
from woundledger.rules.values import LARGEST

Number = int | float | str | None
"""As files hold them: often as text, and empty where nobody has typed one."""


class Protection(NamedTuple):
    """The DR of one of the file's own hit locations."""

    name: str
    dr: int
    against: dict[str, int]
    """The whole DR against some kinds of damage, by the file's words for them."""
    also_known_as: str = ""
    """An English name that holds in a translated file too."""


class Character(NamedTuple):
    name: str
    ht: int
    hp: int
    max_hp: int
    gender: str
    traits: list[str]
    """The names of those that are switched on."""
    body_plan: str
    protection: list[Protection]
    warnings: list[str]


def unreadable(message: str) -> RefusalError:
    return RefusalError("invalid_sheet", message)


def whole(written: Number, what: str, *, default: int | None = None) -> int:
    if isinstance(written, str):
        written = written.strip() or None
    if written is None:
        if default is None:
            raise unreadable(f"It gives no {what}.")
        return default
    if isinstance(written, str) and re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]+)?", written):
        written = float(written)
    if isinstance(written, str) or abs(written) > LARGEST:
        raise unreadable(f"Its {what} is {str(written)[:40]!r}, which is no number that a character has.")
    return floor(written)
