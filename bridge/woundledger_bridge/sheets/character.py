"""A character in the words of its own file, whichever kind of file that is."""

import re
from math import floor
from typing import NamedTuple

from msgspec import to_builtins

from woundledger import RefusalError
from woundledger.rules.gurps import Sheet
from woundledger.rules.values import LARGEST, Json

Number = int | float | str | None
"""As files hold them: often as text, and empty where nobody has typed one."""


class Character(NamedTuple):
    name: str | None
    stats: Json
    """For an enrolment. The rules work out what its `sheet` means."""


def character(name: str | None, ht: int, hp: int, max_hp: int, sheet: Sheet) -> Character:
    if ht < 1:
        raise unreadable(f"It has HT {ht}, which must be above 0.")
    # A ghost may have no hit points at all, and the ledger's maximum starts at 1.
    stats = {"ht": ht, "hp": hp, "max_hp": max(max_hp, 1), "sheet": to_builtins(sheet)}
    return Character((name or "").strip() or None, stats)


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
