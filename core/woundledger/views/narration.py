"""One entry in words: a headline, and the arithmetic step by step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from woundledger.ledger.combatant import AnyCombatant, evolve
from woundledger.ledger.commands import Correction
from woundledger.ledger.events import (
    ActionRedone,
    ActionUndone,
    CombatantEnrolled,
    EncounterBegun,
    Entry,
    OutcomeRevised,
)
from woundledger.ledger.journal import Journal
from woundledger.ledger.judge import target_of
from woundledger.ledger.memo import until_next_write
from woundledger.ledger.parse import command_types
from woundledger.ledger.rework import standing_action
from woundledger.ledger.standing import outcomes, revisions
from woundledger.ledger.timeline import state_before, state_of
from woundledger.ledger.undoing import subject_of
from woundledger.rules.actions import Action
from woundledger.rules.dice import Roll
from woundledger.rules.display import Line
from woundledger.rules.facts import ChoiceOpened, Fact
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json, spoken
from woundledger.views.players import known_as


class Passage(NamedTuple):
    """What an action did to one combatant."""

    facts: Sequence[Fact]
    before: AnyCombatant
    after: AnyCombatant
    lines: list[Line]


class Story(NamedTuple):
    """What an action does or, if it no longer stands, what it last did. Empty for any other entry."""

    action: Action | None
    passages: list[Passage]
    result: Json

    @property
    def is_on_all(self) -> bool:
        return self.action is not None and target_of(self.action) is None

    def steps(self) -> list[str]:
        return [
            f"{passage.after.name}: {line.text}" if self.is_on_all else line.text
            for passage in self.passages
            for line in passage.lines
        ]

    def dice(self) -> list[Roll]:
        return [roll for passage in self.passages for fact in passage.facts for roll in fact.rolls]


def is_action(journal: Journal, entry: Entry) -> bool:
    return issubclass(command_types(journal.ruleset)[entry.type], Action)


def is_correction(journal: Journal, entry: Entry) -> bool:
    return issubclass(command_types(journal.ruleset)[entry.type], Correction)


def corrected_by(journal: Journal, correction: Entry) -> list[Entry]:
    """The entries that a correction names, as opposed to those that it reworked on the way."""
    flipped = [event.entry for event in correction.events if isinstance(event, ActionUndone | ActionRedone)]
    named = [entry for entry in map(journal.entry, flipped) if entry.type != "undo"]
    return named or [subject_of(journal, correction)]


def story(journal: Journal, entry: Entry, as_of: int | None = None) -> Story:
    return _story(journal, entry, journal.version if as_of is None else as_of)


@until_next_write
def _story(journal: Journal, entry: Entry, as_of: int) -> Story:
    if not is_action(journal, entry):
        return Story(None, [], {})
    action, stands = standing_action(journal, entry, as_of)
    rules = journal.rules(entry.number)
    outcome = outcomes(journal, entry, as_of) if stands else _last_outcome(journal, entry, as_of)
    passages = [
        passage(rules, facts, _before(journal, entry, combatant, as_of))
        for combatant, facts in outcome.items()
        if facts
    ]
    return Story(action, passages, rules.result([fact for each in passages for fact in each.facts]))


def passage(rules: AnyRuleSet, facts: Sequence[Fact], before: AnyCombatant) -> Passage:
    after = evolve(type(rules), before, facts)
    return Passage(
        facts, before, after, [*rules.narrate(facts, before.body, after.body), *_own_lines(facts, after)]
    )


def _before(journal: Journal, entry: Entry, combatant: str, as_of: int | None) -> AnyCombatant:
    # A combatant counts as present from the start, so its first enrolment changes nothing.
    first = journal.index.enrolments[combatant] == entry.number
    return state_before(journal, combatant, 0 if first else entry.number, as_of)


def _last_outcome(journal: Journal, entry: Entry, as_of: int | None) -> dict[str, tuple[Fact, ...]]:
    for later, revision in reversed(list(revisions(journal, entry, as_of))):
        if isinstance(revision, OutcomeRevised) and revision.facts:
            return outcomes(journal, entry, later.number)
    return entry.facts


def _own_lines(facts: Sequence[Fact], after: AnyCombatant) -> Iterator[Line]:
    for fact in facts:
        match fact:
            case ChoiceOpened():
                options = ", ".join(spoken(offer.penalty) for offer in fact.offers)
                yield Line(f"waiting for a pick: {options or 'by the GM'}", "waiting for a pick")
            case CombatantEnrolled() if fact.stats:
                maximum = {"max_hp": after.body.max_hp} if "max_hp" in fact.stats else {}
                yield Line(_listed(fact.stats | maximum))


def _listed(stats: Json) -> str:
    def said(value: object) -> str:
        if value is None:
            return "unset"
        if isinstance(value, dict):
            return f"({_listed(value)})"
        return ("no", "yes")[value] if isinstance(value, bool) else str(value)

    return ", ".join(f"{spoken(name)} {said(value)}" for name, value in stats.items())


def headline(
    journal: Journal,
    entry: Entry,
    as_of: int | None = None,
    action: Action | None = None,
    *,
    for_players: bool = False,
) -> str:
    """`action` saves looking the entry's action up again, for a caller who has it."""

    def name(combatant: str | None) -> str | None:
        if combatant is None:
            return None
        return known_as(journal, combatant) if for_players else state_of(journal, combatant, as_of).name

    if action or is_action(journal, entry):
        action = action or standing_action(journal, entry, as_of)[0]
        attacker = getattr(action, "attacker", None)
        return action.headline().format(target=name(target_of(action)), attacker=name(attacker))
    if is_correction(journal, entry):
        return _correction_headline(journal, entry, for_players)
    match entry.type:
        case "start":
            return f"The campaign starts, with the {entry.header.command['ruleset']} rules"
        case "begin":
            begun = next(event for event in entry.events if isinstance(event, EncounterBegun))
            return f"{begun.alias if for_players else begun.name} begins"
        case "round":
            return f"Round {entry.header.round}"
        case "end":
            return "The encounter ends"
        case "tables":
            return "New tables or options are in force"
    return "Several commands together"


def _correction_headline(journal: Journal, entry: Entry, for_players: bool) -> str:
    command, corrected = entry.header.command, corrected_by(journal, entry)
    verb = "Pick for" if entry.type == "choose" else entry.type.capitalize()
    if entry.type == "rewind" or len(corrected) > 1:
        count = "" if for_players else f" {len(corrected)} {'entry' if len(corrected) == 1 else 'entries'}"
        return verb + count + (f" to the start of round {command['round']}" if command.get("round") else "")
    number = "" if for_players else f" #{corrected[0].number}"
    about = headline(journal, corrected[0], entry.number - 1, for_players=for_players)
    picked = f": {spoken(command['penalty'])}" if entry.type == "choose" else ""
    return f"{verb}{number} ({about}){picked}"
