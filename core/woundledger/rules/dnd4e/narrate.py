"""A 4e fight in words, with its arithmetic."""

from collections.abc import Iterator, Sequence

from woundledger.rules.display import Hurt, Line, Look, Region, Severity, openly
from woundledger.rules.dnd4e.body import Body, tally
from woundledger.rules.dnd4e.caps import modifiers
from woundledger.rules.dnd4e.facts import (
    HitLanded,
    HitPointsChanged,
    PenaltyEased,
    PenaltyLifted,
    PickPassedOver,
    Rested,
    SaveRolled,
    SurgeSpent,
    WoundCapped,
    WoundInflicted,
)
from woundledger.rules.dnd4e.tables import Tables
from woundledger.rules.facts import ChoiceOpened, Fact
from woundledger.rules.values import counted, spoken

SEVERE_POINTS = 3
"""The points at one location from which the figure marks it as severe. No rule hangs on it."""

_NO_WOUND = {
    "any": "no wound",
    "damage": "no wound unless it does damage",
    "bloodied": "no wound unless it leaves the target bloodied",
    "critical": "not a critical hit: no wound",
}


def is_harmless(facts: Sequence[Fact]) -> bool:
    """Whether the option `wounds_on` ended a hit before its save."""
    return not any(
        isinstance(each, SaveRolled | WoundInflicted | WoundCapped | ChoiceOpened) for each in facts
    )


def narrate(tables: Tables, facts: Sequence[Fact], before: Body, after: Body) -> Iterator[Line]:
    for fact in facts:
        match fact:
            case HitLanded():
                yield openly(f"{fact.rolls[0] if fact.rolls else 'called'}: {spoken(fact.location)}")
                if fact.minion:
                    yield Line("a minion: no save, no wound", "no wound")
                elif is_harmless(facts):
                    yield openly(_NO_WOUND[tables.options.wounds_on])
                elif fact.critical:
                    yield openly("critical, no save")
            case SaveRolled():
                yield _save(fact)
            case PickPassedOver() if before.wounds or not isinstance(facts[0], SurgeSpent):
                yield openly(f"{spoken(fact.penalty)} is not on offer")
            case WoundInflicted():
                taken = f"{spoken(fact.penalty)} -{fact.points}"
                capped = f" (capped from -{fact.points + fact.dropped})" if fact.dropped else ""
                yield Line(taken + capped + _now(tables, after, fact.penalty), taken)
            case WoundCapped():
                yield Line("every penalty there is at its cap: no wound", "no wound")
            case SurgeSpent(nothing_to_ease=True):
                yield openly("nothing left to ease")
            case PenaltyEased():
                alike = [
                    each for each in facts if isinstance(each, PenaltyEased) and each.penalty == fact.penalty
                ]
                eased = f"{spoken(fact.penalty)} eased by {len(alike)}"
                if fact is alike[0]:
                    yield Line(eased + _now(tables, after, fact.penalty), eased)
            case PenaltyLifted():
                lifted = f"{spoken(fact.penalty)} penalty lifted"
                yield Line(lifted + _now(tables, after, fact.penalty), lifted)
            case HitPointsChanged():
                yield Line(_hit_points(fact, before, after))
            case Rested():
                yield from _rest(before, after)


def _rest(before: Body, after: Body) -> Iterator[Line]:
    if after.hp is not None:
        yield Line(f"{_move(before.hp, after.hp)} hit points")
    if before.temp_hp:
        yield Line(f"{before.temp_hp} to 0 temporary hit points")
    if surges := (tally(after) - tally(before)).surges:
        yield Line(f"{counted(abs(surges), 'surge')} {'regained' if surges > 0 else 'lost'}")


def _save(save: SaveRolled) -> Line:
    roll = save.rolls[0]
    added = f" {'+' if save.bonus > 0 else '-'} {abs(save.bonus)} = {roll.total + save.bonus}"
    verdict = "saved, no wound" if save.saved else "failed"
    return Line(
        f"save {roll}{added if save.bonus else ''} against {save.needed}: {verdict}",
        f"save {roll}: {verdict}",
    )


def _now(tables: Tables, body: Body, stat: str) -> str:
    if stat not in body.stats:
        return ""
    return f", now {body.stats[stat] + modifiers(tables, body).get(stat, 0)}"


def _hit_points(fact: HitPointsChanged, before: Body, after: Body) -> str:
    asked = {
        "damage": "{} damage",
        "healing": "heals {}",
        "shift": "{:+} by hand",
        "set": "set to {}",
        "grant": "granted {} temporary",
        "set_temp": "temporary set to {}",
    }[fact.reason].format(fact.amount)
    moves = []
    if fact.temp_hp or fact.reason in ("grant", "set_temp"):
        moves.append(f"{_move(before.temp_hp, after.temp_hp)} temporary hit points")
    if after.hp is not None and (fact.hp or not moves):
        moves.append(f"{_move(before.hp, after.hp)} hit points")
    return f"{asked}: {', '.join(moves) or 'hit points are not tracked'}"


def _move(before: int | None, after: int) -> str:
    if before is None:
        return f"now {after}"
    return f"still {after}" if before == after else f"{before} to {after}"


def look(tables: Tables, body: Body) -> Look:
    points: dict[str, int] = {}
    hurts = []
    for wound in body.wounds:
        points[wound.location] = points.get(wound.location, 0) + wound.points
        cost = openly(f"{spoken(wound.penalty)} -{wound.points}")
        hurts.append(
            Hurt(wound.action, wound.attacker, wound.location, cost, treat={"penalty": wound.penalty})
        )
    marks: dict[Region, Severity] = {
        region: "severe" if points[name] >= SEVERE_POINTS else "hurt"
        for name in sorted(points, key=points.__getitem__)
        if name in tables.locations  # Tables adopted since the wound may have dropped its location.
        for region in tables.locations[name].figure
    }
    summary = []
    for stat, modifier in modifiers(tables, body).items():
        felt = f"{spoken(stat)} {modifier}"
        summary.append(
            Line(f"{felt}, now {body.stats[stat] + modifier}" if stat in body.stats else felt, felt)
        )
    spent = f"{counted(body.surges_spent, 'surge')} spent" if body.surges_spent else ""
    return Look(marks, summary, hurts, hp_note=spent)
