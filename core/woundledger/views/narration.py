"""What an action did, with the arithmetic step by step."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from woundledger.engine.apply_rules import target_of
from woundledger.engine.combatant import AnyCombatant, evolve
from woundledger.engine.commands import Correction
from woundledger.engine.events import (
    ActionAmended,
    ActionRedone,
    ActionUndone,
    CombatantEnrolled,
    Entry,
)
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.parse import command_types
from woundledger.engine.revisions import corrections_of, in_force, outcomes
from woundledger.engine.rework import action_in_force
from woundledger.engine.timeline import state_before
from woundledger.engine.undoing import subject_of
from woundledger.rules.actions import Action
from woundledger.rules.dice import Roll
from woundledger.rules.display import Line, Region, Severity, openly
from woundledger.rules.facts import ChoiceOpened, Fact, WastedOnTheDead
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json, listed_stats, spoken
from woundledger.views.looks import abridged, look_at
from woundledger.views.names import label


class Passage(NamedTuple):
    """What an action did to one combatant."""

    facts: Sequence[Fact]
    before: AnyCombatant
    after: AnyCombatant
    lines: list[Line]
    as_known: AnyCombatant
    """`after`, but without the true hit points if those would give a secret away."""
    label: str = ""
    """The combatant's name, in an action on everyone."""


class Story(NamedTuple):
    """What an action does or, if it no longer stands, what it did then. Empty for any other entry."""

    action: Action | None
    passages: list[Passage]
    result: Json
    as_of: int = 0
    """The version of the ledger that it is told by."""

    @property
    def is_on_all(self) -> bool:
        return self.action is not None and target_of(self.action) is None

    def steps(self) -> list[str]:
        return [
            f"{passage.label}: {line.text}" if self.is_on_all else line.text
            for passage in self.passages
            for line in passage.lines
        ]

    def dice(self) -> list[Roll]:
        return [roll for passage in self.passages for fact in passage.facts for roll in fact.rolls]


def is_correction(journal: Journal, entry: Entry) -> bool:
    return issubclass(command_types(journal.ruleset)[entry.type], Correction)


def corrected_by(journal: Journal, correction: Entry) -> list[Entry]:
    """The entries that a correction names, as opposed to those that it reworked on the way."""
    flipped = (event.entry for event in correction.events if isinstance(event, ActionUndone | ActionRedone))
    named = [entry for entry in map(journal.entry, flipped) if entry.type != "undo"]
    if correction.header.command.get("all_targets"):
        amended = (journal.entry(e.entry) for e in correction.events if isinstance(e, ActionAmended))
        named = [entry for entry in amended if entry.type != "adjust"]
    return [each for each in named if each.type != "round"] or named or [subject_of(journal, correction)]


def story(journal: Journal, entry: Entry, as_of: int | None = None) -> Story:
    return _story(journal, entry, journal.version if as_of is None else as_of)


@until_next_write
def _story(journal: Journal, entry: Entry, as_of: int) -> Story:
    if not journal.is_action(entry):
        return Story(None, [], {})
    action, stands = action_in_force(journal, entry, as_of)
    as_of = as_of if stands else last_seen_standing(journal, entry, as_of)
    rules = journal.rules_for(entry, as_of)
    passages = [
        passage(rules, facts, _before(journal, entry, combatant, as_of))
        for combatant, facts in outcomes(journal, entry, as_of).items()
        if facts
    ]
    return story_of(journal, entry, action, passages, as_of)


def story_of(journal: Journal, entry: Entry, action: Action, passages: list[Passage], as_of: int) -> Story:
    if target_of(action) is None:
        passages = [each._replace(label=label(journal, each.after, as_of)) for each in passages]
    rules = journal.rules_for(entry, as_of)
    result = rules.result([fact for each in passages for fact in each.facts])
    if target_of(action) is None and "reminders" in result:
        said = ((each.label, rules.result(each.facts).get("reminders", ())) for each in passages)
        result["reminders"] = [f"{name}: {reminder}" for name, own in said for reminder in own]
    return Story(action, passages, result, as_of)


def passage(
    rules: AnyRuleSet,
    facts: Sequence[Fact],
    before: AnyCombatant,
    after: AnyCombatant | None = None,
    as_known: tuple[AnyCombatant, AnyCombatant] | None = None,
) -> Passage:
    """`as_known` is whom to call dead or alive, where that is not whose hit points are told."""
    after = after or evolve(type(rules), before, facts)
    was, now = as_known or (before, after)
    lines = [*rules.narrate(facts, before.body, after.body), *_own_lines(rules, facts, now)]
    if rules.vitality(now.body, now.side) == "dead" != rules.vitality(was.body, was.side):
        lines.append(openly("dead"))
    return Passage(facts, before, after, lines, now)


def marks_left(journal: Journal, entry: Entry, told: Story) -> dict[Region, Severity]:
    """The struck part of the figure as the token showed it after a hit. Empty if the hit left no wound."""
    if not (location := told.result.get("location")):
        return {}
    rules, struck = journal.rules_for(entry, told.as_of), told.passages[-1]
    look = look_at(rules, abridged(rules, struck.after).body)
    waits = any(isinstance(fact, ChoiceOpened) for fact in struck.facts)
    if not waits and all(hurt.action != entry.header.id for hurt in look.hurts):
        return {}
    return {region: look.marks.get(region, "hurt") for region in rules.regions[location]}


def figure_struck(journal: Journal, entry: Entry, told: Story) -> str | None:
    """The name of the figure that a hit landed on."""
    if not told.result.get("location"):
        return None
    return journal.rules_for(entry, told.as_of).figure(told.passages[-1].after.body)


def _before(journal: Journal, entry: Entry, combatant: str, as_of: int | None) -> AnyCombatant:
    # A combatant counts as present from the start, so its first enrolment changes nothing.
    return state_before(journal, combatant, 0 if journal.is_arrival(entry) else entry.number, as_of)


def last_seen_standing(
    journal: Journal, entry: Entry, as_of: int, counts: Callable[[Entry], bool] = lambda correction: True
) -> int:
    """When it was recorded or last put right. What an undo of its neighbours made of it is of no interest."""
    for number in reversed(corrections_of(journal, entry)):
        (old, stood), (new, stands) = (in_force(journal, entry, each) for each in (number - 1, number))
        put_right = not stood or old | {"secret": None} != new | {"secret": None}
        if number < as_of and stands and put_right and counts(journal.entry(number)):
            return number
    return entry.number


def _own_lines(rules: AnyRuleSet, facts: Sequence[Fact], after: AnyCombatant) -> Iterator[Line]:
    for fact in facts:
        match fact:
            case WastedOnTheDead():
                yield Line("the dead regain no hit points")
            case ChoiceOpened() if not rules.is_past_caring(after.body, after.side):
                options = ", ".join(spoken(offer.penalty) for offer in fact.offers)
                yield Line(f"waiting for a pick: {options or 'by the GM'}", "waiting for a pick")
            case CombatantEnrolled() if fact.stats:
                read = rules.reading(after.body)
                maximum = {"max_hp": after.body.max_hp} if "max_hp" in fact.stats else {}
                told = ("sheet", "hp", "max_hp", "ht") if fact.stats.get("sheet") else ()
                typed = listed_stats({k: v for k, v in (fact.stats | maximum).items() if k not in told})
                yield from map(Line, filter(None, (*(read.lines if told else ()), typed, *read.warnings)))
