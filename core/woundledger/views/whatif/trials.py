"""The same actions many times over with fresh dice, under both rules on the same dice.

An action changes only its target, so each creature is played by itself, from a list that is made once.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct

from woundledger.engine.apply_rules import decide_on
from woundledger.engine.combatant import AnyCombatant, evolve
from woundledger.engine.journal import Journal
from woundledger.errors import RefusalError, invalid
from woundledger.rules.actions import Action, Miss
from woundledger.rules.dice import ActionDice, Die
from woundledger.rules.facts import Offer
from woundledger.rules.gauges import Gauges
from woundledger.rules.interface import AnyRuleSet, Context
from woundledger.rules.values import Side
from woundledger.views.names import label_of
from woundledger.views.whatif.estimates import Estimate, Sums
from woundledger.views.whatif.script import Cue, Question, Script

Pause = Literal["fight", "day", "night"]
_WHEN: dict[str, str] = {"fight": "after a fight", "day": "at day's end", "night": "next morning"}
_WOUNDED = "Wounded at day's end"

AS_THEY_WERE = (
    "Attacks, damage, healing and tactics are taken as they were: a penalty never turns a hit into a miss, "
    "and nobody fights more carefully. Only the dice that the ledger uses are rolled afresh."
)
PICKS = (
    "A pick that somebody made is kept where it is on offer, and the rules pick where they would in play. "
    "Every other pick is made at random."
)


class Measure(Struct, frozen=True):
    name: str
    is_chance: bool
    """A share of the days, from 0 to 1. Otherwise it is an average amount."""
    did: Estimate
    """Under the campaign's own rules."""
    would: Estimate | None
    """Under the other rules. None if they are the same, as is `change`."""
    change: Estimate | None


class Prospects(Struct, frozen=True):
    combatant: str
    name: str
    side: Side
    hits: int
    measures: list[Measure]
    spread: list[dict[int, float]]
    """Under each of the rules, the share of days that end with each amount."""


class Trials(Struct, frozen=True, kw_only=True):
    count: int
    seed: int
    burden: str
    """What the amounts count."""
    creatures: list[Prospects]
    """Those who were hit, the party first."""
    notes: list[str]


class Step(NamedTuple):
    id: str
    action: Action
    context: Context
    rules: AnyRuleSet


Part = list[Step | Pause]
"""What happens to one creature under one of the rules, and when it is looked at."""


class FreshDice(ActionDice):
    def pick(self, offers: Sequence[Offer]) -> Offer:
        return offers[self.roll("pick", Die(1, len(offers))).total - 1]


def trials(
    journal: Journal,
    question: Question,
    count: int,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Trials:
    if count < 2:
        raise invalid("It takes at least 2 trials to give an interval.")
    script = Script(journal, question)
    own, other = parts_of(script)
    struck = (each for each in script.cast if _hits(own[each]))
    tallies = [
        _Tally(script.cast[each], [own[each], other[each]][: 1 + script.differs], script.own.gauges)
        for each in struck
    ]
    for trial in range(count):
        secret = blake2b(f"{seed} {trial}".encode(), digest_size=16).digest()
        for tally in tallies:
            tally.play(secret)
        progress(trial + 1, count)
    creatures = sorted((each.prospects(journal) for each in tallies), key=lambda each: each.side != "party")
    gauges, has_picks = script.own.gauges, any("penalty" in a.__struct_fields__ for a in script.own.actions)
    notes = [
        "Each figure comes with its 95% interval, and each chance is for one day. A day lasts until the "
        "creature next rests for a night, or else to the end of what is played.",
        *gauges.notes,
        AS_THEY_WERE,
        *[PICKS] * has_picks,
    ]
    return Trials(count=count, seed=seed, burden=gauges.burden, creatures=creatures, notes=notes)


def parts_of(script: Script) -> tuple[dict[str, Part], dict[str, Part]]:
    """Under the campaign's own rules, and under the others. Bystanders have no fight and no day."""
    own: dict[str, Part] = defaultdict(list)
    other: dict[str, Part] = defaultdict(list)
    fighting: set[str] | None = None
    awake: set[str] = set()

    def pause(kind: Pause, combatants: set[str] | None) -> None:
        for each in sorted(combatants or ()):
            own[each].append(kind)
            other[each].append(kind)

    for entry in script.entries():
        if entry.type in ("begin", "end") and not script.journal.index.has_lapsed(entry.number):
            pause("fight", fighting)
            fighting = set() if entry.type == "begin" else None
        for cue in script.cues(entry):
            if (action := cue.action) is None:
                continue
            sleeper = awake & {cue.target} if action.ends_the_day() else set()
            pause("day", sleeper)
            if not isinstance(action, Miss):
                own[cue.target].append(_step(cue, action, cue.own))
                other[cue.target] += [] if cue.misfit else [_step(cue, action, cue.other)]
            pause("night", sleeper)
            awake -= sleeper
            if hasattr(action, "attacker"):
                parties = {cue.target, action.attacker or cue.target}
                awake |= parties
                fighting = None if fighting is None else fighting | parties
    pause("fight", fighting)
    pause("day", awake)
    return own, other


def _step(cue: Cue, action: Action, rules: AnyRuleSet) -> Step:
    return Step(cue.entry.header.id, action, cue.context, rules)


def _hits(part: Part) -> int:
    return sum(isinstance(step, Step) and step.action.tag() == "hit" for step in part)


def play(combatant: AnyCombatant, part: Part, secret: bytes, gauges: Gauges) -> Iterator[tuple[str, int]]:
    """One trial: what the creature carries at each pause, and each peril once for each day that had it."""
    perils: set[str] = set()
    for step in part:
        if isinstance(step, str):
            yield step, gauges.carried(combatant.body)
            if step == "day":
                yield from ((peril, 1) for peril in perils)
                perils.clear()
            continue
        action_id, action, (_, is_foe, observed, first, late, _), rules = step
        dice = FreshDice({}, {}, secret, action_id)
        try:
            context = Context(dice, is_foe, observed, first, late, dice.pick)
            facts = decide_on(rules, action_id, action, combatant, context)
        except RefusalError:
            continue  # There is nothing to treat this time, or the like.
        before, combatant = combatant, evolve(type(rules), combatant, facts)
        if combatant is not before:
            perils.update(rules.gauges.befell(facts, before.body, combatant.body))


class _Tally:
    """One creature's sums over all trials so far."""

    def __init__(self, start: AnyCombatant, parts: list[Part], gauges: Gauges) -> None:
        self._start, self._parts, self._gauges = start, parts, gauges
        pauses: Counter[str] = Counter(step for step in parts[0] if isinstance(step, str))
        self._shares = {kind: pauses[kind] for kind in _WHEN if pauses[kind]}
        """Each measure, with the number of fights, days or nights that it is an average of."""
        self._shares |= dict.fromkeys((_WOUNDED, *gauges.perils), pauses["day"])
        self._sums = {name: [Sums() for _ in range(3)] for name in self._shares}
        """Under each of the rules, and of their difference."""
        self._spread: list[Counter[int]] = [Counter() for _ in parts]

    def play(self, secret: bytes) -> None:
        found = [dict.fromkeys(self._shares, 0) for _ in self._parts]
        for part, totals, spread in zip(self._parts, found, self._spread, strict=True):
            for name, amount in play(self._start, part, secret, self._gauges):
                totals[name] += amount
                if name == "day":
                    totals[_WOUNDED] += amount > 0
                    spread[amount] += 1
        for name, share in self._shares.items():
            did, would = found[0][name] / share, found[-1][name] / share
            for sums, value in zip(self._sums[name], (did, would, would - did), strict=True):
                sums.add(value)

    def prospects(self, journal: Journal) -> Prospects:
        start, measures = self._start, [*map(self._measure, self._shares)]
        spread = [{amount: own[amount] / own.total() for amount in sorted(own)} for own in self._spread]
        return Prospects(
            start.id, label_of(journal, start.id), start.side, _hits(self._parts[0]), measures, spread
        )

    def _measure(self, name: str) -> Measure:
        *both, difference = self._sums[name]
        when = _WHEN.get(name)
        did, would = (each.amount() if when else each.chance() for each in both)
        title = f"{self._gauges.burden} {when}" if when else name
        if len(self._parts) == 1:
            return Measure(title, not when, did, None, None)
        return Measure(title, not when, did, would, difference.mean(of_chances=not when))
