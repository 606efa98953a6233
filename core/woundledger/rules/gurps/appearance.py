"""A GURPS body at a glance: the marks on its figure, and its hurts in words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import get_args

from msgspec.structs import replace

from woundledger.rules.display import Figure, Hurt, Line, Look, Region, Severity, openly
from woundledger.rules.gurps.actions import duration
from woundledger.rules.gurps.anatomy import Anatomy
from woundledger.rules.gurps.body import Body, Wound
from woundledger.rules.gurps.conditions import Condition
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.health import counts_as_dead
from woundledger.rules.gurps.table_schema import LOCAL, Kind
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import spoken

DAY = 24 * 60 * 60
_WORSE = get_args(Severity)
_MILD: frozenset[Kind] = frozenset({"stunned", "impaired", "prone"})


def said(kind: Kind, location: str) -> str:
    """Such as "stunned" or "left elbow crippled"."""
    return spoken(f"{location} {kind}" if kind in LOCAL else kind)


def injuries(body: Body) -> dict[str, int]:
    """By spoken location."""
    return dict(zip(map(spoken, body.injuries), body.injuries.values(), strict=True))


def look(tables: Tables, body: Body) -> Look:
    held = tuple(body.conditions)
    if counts_as_dead(tables, body):  # No time passes for the dead, so nothing is promised.
        held = tuple(replace(c, seconds=None, outlook=None) for c in held)
    anatomy = tables.anatomy(body.stats.body)
    conditions = _look_of(anatomy, held)
    # Tables adopted since a blow may have dropped its location.
    wounded = chain.from_iterable(filter(None, map(anatomy.regions.get, body.injuries)))
    hurt: dict[Region, Severity] = dict.fromkeys(wounded, "hurt")
    return Look(
        hurt | conditions.marks,
        [*conditions.summary, *_summary(body)],
        [*map(_hurt, body.wounds), *conditions.hurts],
    )


@lru_cache(maxsize=64)
def _look_of(anatomy: Anatomy, conditions: tuple[Condition, ...]) -> Look:
    """Few blows change a veteran's many conditions."""
    marks = sorted(dict.fromkeys(_marks(anatomy, conditions)), key=lambda mark: _WORSE.index(mark[1]))
    lines = dict.fromkeys(openly(said(c.kind, c.location) + time_left(c)) for c in conditions)
    hurts = [Hurt(c.action, c.attacker, c.location, _cost(c), c.kind, _treat(c)) for c in conditions]
    return Look(dict(marks), list(lines), hurts)


@lru_cache(maxsize=1024)
def _hurt(wound: Wound) -> Hurt:
    return Hurt(wound.action, wound.attacker, wound.location, Line(f"{wound.injury} injury", "wounded"))


def figure_of(tables: Tables, body: Body, figures: Mapping[str, Figure]) -> str:
    """That of its body, or for a GM's own body the most alike, without the regions that it lacks."""
    creature = Creature(tables, body)
    anatomy = creature.anatomy
    if anatomy.name in figures and not creature.lacking:
        return anatomy.name
    regions = anatomy.regions
    usual = {region for each in regions.values() for region in each}
    kept = {
        region for location, each in regions.items() if location not in creature.lacking for region in each
    }
    name = min(figures, key=lambda name: (name != anatomy.name, len(usual ^ figures[name].regions.keys())))
    return " -".join([name, *sorted(usual - kept)])


def _cost(condition: Condition) -> Line:
    """When a foe will wake would tell of its hit points."""
    told = spoken(condition.kind) + time_left(condition)
    if condition.kind != "unconscious" or condition.seconds is None:
        return openly(told)
    until = (
        f"for at least {duration(condition.seconds)}" if condition.seconds else "until hit points are above 0"
    )
    return Line(f"{told} {until}", told)


def _treat(condition: Condition) -> dict[str, str]:
    return {"condition": condition.kind, "location": condition.location}


def _marks(anatomy: Anatomy, conditions: tuple[Condition, ...]) -> Iterator[tuple[Region, Severity]]:
    def figure(location: str) -> tuple[Region, ...]:
        return anatomy.regions.get(location, ())

    for condition in filter(lambda each: each.note, conditions):  # The base game's are of no one part.
        for region in (*figure(condition.location), *condition.disables):
            yield region, "hurt" if condition.kind in _MILD else "severe"
        if condition.kind == "decapitated":
            yield "head", "lost"
        if condition.kind == "amputated" and condition.disables:
            for location in anatomy.carried_off(condition.location):
                yield from ((region, "lost") for region in (*condition.disables, *figure(location)))


def _summary(body: Body) -> Iterator[Line]:
    limits = body.limits()
    if limits.blind:
        yield openly("blind")
    if limits.deaf:
        yield openly("deaf")
    if limits.shock:
        yield Line(f"shock {limits.shock}", "in shock")
    if limits.grounded:
        yield openly("cannot fly")
    if limits.max_move is not None:
        yield openly(f"Move at most {limits.max_move}")
    if limits.physical_skills:
        yield openly(f"physical skills {limits.physical_skills:+}")
    if limits.disabled:
        yield openly(f"out of use: {', '.join(map(spoken, limits.disabled))}")
    if totals := injuries(body):
        listed = ", ".join(map("{} {}".format, totals, totals.values()))
        yield Line(f"wounds: {listed}", f"wounds: {', '.join(totals)}")


def time_left(condition: Condition) -> str:
    if condition.outlook in ("temporary", "permanent"):
        return ", until fully healed" if condition.outlook == "temporary" else ", for good"
    if condition.seconds is None or condition.kind == "unconscious":
        return ""
    # Days are rounded up, so that a turn's second does not change what is said of months.
    seconds = -(-condition.seconds // DAY) * DAY if condition.seconds > DAY else condition.seconds
    return f", {duration(seconds)} left"
