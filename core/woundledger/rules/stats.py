"""Checks on the stats of an enrolment that all rule sets share."""

from collections.abc import Mapping
from typing import Any

from woundledger.errors import invalid, unknown
from woundledger.rules.values import Json, conform


def checked_stats(stats: Json, shapes: Mapping[str, Any], *, tracked: bool, first: bool) -> Json:
    """Refuse what does not fit. None unsets a stat, so it is dropped where there is nothing to unset."""
    for stat, value in stats.items():
        if stat not in shapes:
            raise unknown("stat", stat, shapes)
        if value is not None:
            conform(value, shapes[stat], f"stat {stat}")
    if tracked and "hp" in stats:
        raise invalid("Hit points are tracked already: change them with adjust, not enroll.")
    return {stat: value for stat, value in stats.items() if value is not None or not (first or stat == "hp")}


def under_new_maximum(stats: Json, hp: int, old_maximum: int | None) -> Json:
    """A maximum that is lowered below the hit points takes them down with it."""
    maximum = stats.get("max_hp")
    lowered = maximum is not None and maximum < hp and (old_maximum is None or maximum < old_maximum)
    return stats | {"hp": maximum} if lowered else stats
