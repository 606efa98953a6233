"""Exact odds, found by running the rules over every way that the dice can fall. No rule is repeated here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from woundledger.errors import RefusalError
from woundledger.rules.actions import Blow
from woundledger.rules.dice import Dice, Die, Roll
from woundledger.rules.interface import AnyRuleSet, Context

MOST_FALLS = 300_000
"""Enough for any dice that find a location, and then for four rolls against HT in one blow."""

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


class BlowOdds(NamedTuple):
    locations: dict[str, Fraction]
    wound: Fraction
    """That it leaves a wound at all."""
    injury: dict[int, Fraction]
    """Empty, as is `conditions`, under rules that have no such thing."""
    conditions: dict[str, Fraction]


@cache
def distribution(die: Die) -> dict[int, Fraction]:
    """The chance of each total."""
    ways = Counter({0: 1})
    for _ in range(die.count):
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            ways.update({total + face: count for face in range(1, die.sides + 1)})
    return {total: Fraction(ways[total], die.sides**die.count) for total in die.totals}


def location_odds(rules: AnyRuleSet, aim: str | None = None, body: object = None) -> dict[str, Fraction]:
    """Where blows land, in the order of the tables. `aim` must be one of the rule set's places."""
    odds = _summed(every_outcome(partial(rules.locate, aim, body=body)))
    return {place: odds[place] for place in rules.regions if place in odds}


def by_area(rules: AnyRuleSet, locations: dict[str, Fraction]) -> dict[str, Fraction]:
    places = (place for place in (*rules.places(), *rules.other_places()) if place.name in locations)
    return _summed((place.area or place.name, locations[place.name]) for place in places)


def blow_odds(rules: AnyRuleSet, body: object, blow: Blow) -> BlowOdds:
    """What a blow may do to this body, before any die is rolled."""
    rules.check(body, blow)
    locations = location_odds(rules, blow.aim, body)
    wound = Fraction()
    injury: dict[int, Fraction] = defaultdict(Fraction)
    conditions: dict[str, Fraction] = defaultdict(Fraction)
    # Location by location, since the many ways to land on one all go on alike.
    for location, lands in locations.items() or [(None, Fraction(1))]:
        for outcome, chance in _summed(every_outcome(partial(_strike, rules, body, blow, location))).items():
            wound += lands * chance * outcome.wounds
            if outcome.injury is not None:
                injury[outcome.injury] += lands * chance
            for condition in outcome.conditions:
                conditions[condition] += lands * chance
    likeliest_first = sorted(conditions.items(), key=lambda each: -each[1])
    return BlowOdds(locations, wound, dict(sorted(injury.items())), dict(likeliest_first))


def every_outcome(play: Callable[[Dice], T]) -> Iterator[tuple[T, Fraction]]:
    """Each result of `play` with its chance, for every way that the dice it asks for can fall."""
    unexplored: list[tuple[dict[str, int], Fraction]] = [({}, Fraction(1))]
    for _ in range(MOST_FALLS):
        if not unexplored:
            return
        totals, chance = unexplored.pop()
        try:
            yield play(_LoadedDice(totals)), chance
        except _UnsettledError as unsettled:
            name, die = unsettled.args
            unexplored += ((totals | {name: total}, chance * p) for total, p in distribution(die).items())
    raise RefusalError(
        "too_many_rolls", "These tables call for too many rolls in one blow to count them all."
    )


class _UnsettledError(Exception):
    """The rules asked for a die that has no total yet."""


class _LoadedDice(NamedTuple):
    totals: dict[str, int]

    def roll(self, name: str, die: Die) -> Roll:
        if name not in self.totals:
            raise _UnsettledError(name, die)
        return Roll(name, die, self.totals[name], (), given=True)


class _Outcome(NamedTuple):
    wounds: bool
    injury: int | None
    conditions: tuple[str, ...]


def _strike(rules: AnyRuleSet, body: object, blow: Blow, location: str | None, dice: Dice) -> _Outcome:
    facts = list(rules.decide(body, replace(blow, aim=location), Context(dice, is_foe=lambda _: False)))
    result = rules.result(facts)
    return _Outcome(
        any(map(rules.is_wound, facts)), result.get("injury"), tuple(result.get("conditions", ()))
    )


def _summed(outcomes: Iterator[tuple[H, Fraction]]) -> dict[H, Fraction]:
    odds: dict[H, Fraction] = defaultdict(Fraction)
    for outcome, chance in outcomes:
        odds[outcome] += chance
    return odds
