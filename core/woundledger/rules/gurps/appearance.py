"""A GURPS body at a glance: the marks on its figure, and its hurts in words."""

from collections.abc import Iterator
from typing import get_args

from woundledger.rules.display import Hurt, Line, Look, Region, Severity, openly
from woundledger.rules.gurps.actions import duration
from woundledger.rules.gurps.body import Body, Condition
from woundledger.rules.gurps.table_schema import Kind
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import spoken

LOCAL: frozenset[Kind] = frozenset({"blinded", "deafened", "crippled", "impaired", "amputated"})
"""The conditions of one part, as opposed to the whole combatant."""

_MILD: frozenset[Kind] = frozenset({"stunned", "impaired", "prone"})
_BEYOND: dict[Region, Region] = {
    "left_arm": "left_hand",
    "right_arm": "right_hand",
    "left_leg": "left_foot",
    "right_leg": "right_foot",
}


def said(kind: Kind, location: str) -> str:
    """Such as "stunned" or "left elbow crippled"."""
    return spoken(f"{location} {kind}" if kind in LOCAL else kind)


def injuries(body: Body) -> dict[str, int]:
    """By spoken location."""
    totals: dict[str, int] = {}
    for wound in body.wounds:
        totals[spoken(wound.location)] = totals.get(spoken(wound.location), 0) + wound.injury
    return totals


def look(tables: Tables, body: Body) -> Look:
    hurts = [
        *(Hurt(w.action, w.attacker, w.location, Line(f"{w.injury} injury", "wounded")) for w in body.wounds),
        *(
            Hurt(c.action, c.attacker, c.location, openly(spoken(c.kind) + time_left(c)), c.kind, _treat(c))
            for c in body.conditions
        ),
    ]
    marks = sorted(_marks(tables, body), key=lambda mark: get_args(Severity).index(mark[1]))
    return Look(dict(marks), list(dict.fromkeys(_summary(body))), hurts)


def _treat(condition: Condition) -> dict[str, str]:
    return {"condition": condition.kind, "location": condition.location}


def _marks(tables: Tables, body: Body) -> Iterator[tuple[Region, Severity]]:
    def figure(location: str) -> tuple[Region, ...]:
        # Tables adopted since the blow may have dropped its location.
        return tables.figure(tables.locations[location]) if location in tables.locations else ()

    for location in dict.fromkeys(wound.location for wound in body.wounds):
        yield from ((region, "hurt") for region in figure(location))
    for condition in body.conditions:
        for region in (*figure(condition.location), *condition.disables):
            yield region, "hurt" if condition.kind in _MILD else "severe"
        if condition.kind == "decapitated":
            yield "head", "lost"
        if condition.kind == "amputated":
            for region in condition.disables:
                yield region, "lost"
                yield _BEYOND.get(region, region), "lost"


def _summary(body: Body) -> Iterator[Line]:
    for condition in body.conditions:
        yield openly(said(condition.kind, condition.location) + time_left(condition))
    limits = body.limits()
    if limits.blind:
        yield openly("blind")
    if limits.deaf:
        yield openly("deaf")
    if limits.max_move is not None:
        yield openly(f"Move at most {limits.max_move}")
    if limits.physical_skills:
        yield openly(f"physical skills {limits.physical_skills:+}")
    if limits.disabled:
        yield openly(f"out of use: {', '.join(map(spoken, limits.disabled))}")
    if totals := injuries(body):
        listed = ", ".join(f"{location} {injury}" for location, injury in totals.items())
        yield Line(f"wounds: {listed}", f"wounds: {', '.join(totals)}")


def time_left(condition: Condition) -> str:
    return "" if condition.seconds is None else f", {duration(condition.seconds)} left"
