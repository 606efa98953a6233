"""What the rule sets' tables have in common."""

import tomllib
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Annotated, TypeVar

from msgspec import Meta

from woundledger.errors import RefusalError, unknown
from woundledger.rules.dice import Die
from woundledger.rules.values import Count, Json, conform

Span = Annotated[list[Count], Meta(min_length=1, max_length=2)]
"""The totals of a die that give one entry: `[4, 7]` for 4 to 7, `[20]` for 20 alone."""

T = TypeVar("T")


def shipped_text(ruleset: str) -> str:
    """The house rule's own tables, as commented TOML."""
    return files(f"woundledger.rules.{ruleset}").joinpath("tables.toml").read_text("utf-8")


def shipped(ruleset: str) -> Json:
    return tomllib.loads(shipped_text(ruleset))


def faulty(where: str, problem: str) -> RefusalError:
    return RefusalError("invalid_tables", f"Bad tables: [{where}] {problem}")


def entry(where: str, written: object, shape: type[T]) -> T:
    """One entry with its type, so that a fault in it is refused under its name."""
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
