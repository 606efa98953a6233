"""The errors that Wound Ledger raises, each with a code for programs and one line for people."""

from collections.abc import Iterable
from difflib import get_close_matches


class WoundLedgerError(Exception):
    retry = False
    """Whether the same request may succeed later."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class RefusalError(WoundLedgerError):
    """A command, table or file is not acceptable. Nothing was recorded."""


class StorageError(WoundLedgerError):
    """The ledger cannot be opened, read or written."""

    retry = True


class DamageError(StorageError):
    """What is stored is not what was written."""

    def __init__(self, how: str) -> None:
        super().__init__("damaged", f"The ledger is damaged: {how}. Run `woundledger verify`.")
        self.args = (how,)
        self.how = how


def invalid(message: str) -> RefusalError:
    return RefusalError("invalid_command", message)


def nothing_to_do(message: str) -> RefusalError:
    return RefusalError("nothing_to_do", message)


def unknown(kind: str, name: str, known: Iterable[str]) -> RefusalError:
    """Refuse a name, and offer the nearest known one or, if there are few, all of them."""
    names = {each.casefold(): each for each in known}
    if nearest := get_close_matches(name.casefold(), names, n=1):
        hint = f" Did you mean {names[nearest[0]]!r}?"
    elif 0 < len(names) <= 16:
        hint = f" Known: {', '.join(map(repr, names.values()))}."
    else:
        hint = ""
    return RefusalError(f"unknown_{kind.replace(' ', '_')}", f"No {kind} {name[:256]!r}.{hint}")
