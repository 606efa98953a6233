"""Reading and checking a rule set's tables."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from woundledger.errors import RefusalError, unknown
from woundledger.rules.dice import Die
from woundledger.rules.values import Count, Json, as_name, conform

Span = Annotated[list[Count], Meta(min_length=1, max_length=2)]
"""The totals of a die that give one entry: `[4, 7]` for 4 to 7, `[20]` for 20 alone."""

DEEPEST_NESTING = 8
LONGEST_NAME = 64

T = TypeVar("T")


def faulty(where: str, problem: str) -> RefusalError:
    return RefusalError("invalid_tables", f"Bad tables: [{where}] {problem}")


def span_text(span: Span) -> str:
    return str(span[0]) if span[0] == span[-1] else f"{span[0]}-{span[-1]}"


def folded(written: Any, path: tuple[str, ...] = ()) -> Any:
    """With every name as commands spell it: "Right Leg" is `right_leg`."""
    if len(path) > DEEPEST_NESTING:
        raise faulty(".".join(path[:2]), "is nested too deeply.")
    match written:
        case str() if re.fullmatch(r"[^\W\d][^/]+", written):  # A threshold such as "T/3" is no name.
            return as_name(written)
        case list() | tuple():
            return [folded(item, (*path, str(place))) for place, item in enumerate(written)]
        case dict():
            names: Json = {}
            for key, value in written.items():
                if (name := as_name(key)) in names:
                    raise faulty(".".join((*path, name)), "is given twice, in different spellings.")
                if not 0 < len(name) <= LONGEST_NAME:
                    raise faulty(
                        ".".join(path), f"has a name that is not 1 to {LONGEST_NAME} characters long."
                    )
                if value is not None:  # TOML has no null, so it could not be exported.
                    names[name] = folded(value, (*path, name))
            return names
    return written


def document(ruleset: str, written: Json, shape: type[T]) -> T:
    written = folded(written)
    if (named := written.get("ruleset", ruleset)) != ruleset:
        raise faulty("ruleset", f"is {str(named)[:40]!r}, and this campaign plays by {ruleset!r}.")
    return conform(written, shape, "tables", "invalid_tables")


def section(where: str, written: object, shape: type[T]) -> T:
    """One part of the tables with its type, so that a fault in it is refused under its name."""
    return conform(written, shape, f"tables: [{where}]", "invalid_tables")


def require(where: str, kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = tuple(known)
    for name in names:
        if name not in known:
            raise faulty(where, unknown(kind, name, known).message)


def by_total(table: str, die: Die, spans: Mapping[str, Span]) -> dict[int, str]:
    """The entry for each total of the die. A gap or an overlap is refused."""
    found: dict[int, str] = {}
    for name, span in spans.items():
        if span[0] > span[-1] or not {span[0], span[-1]} <= set(die.totals):
            raise faulty(f"{table}.{name}", f"rolls {span}, which is no range on {die}.")
        for total in range(span[0], span[-1] + 1):
            if found.setdefault(total, name) != name:
                raise faulty(f"{table}.{name}", f"overlaps {found[total]} at {total}.")
    for total in die.totals:
        if total not in found:
            place = f", after {found[total - 1]}" if total - 1 in found else ""
            raise faulty(table, f"has a gap: no entry for {total} on {die}{place}.")
    return found
