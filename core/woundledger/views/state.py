"""The state as it is published: everyone present, and the choices that are open."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec import Struct, to_builtins

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.index import Place
from woundledger.engine.journal import Journal
from woundledger.engine.timeline import present
from woundledger.rules.display import CombatantState, Reading
from woundledger.rules.facts import ChoiceOpened, Offer
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json
from woundledger.views.looks import look_at
from woundledger.views.names import label, label_of


class Pending(Struct, frozen=True):
    action: str
    options: list[str]
    target: str
    chooser: str | None
    """The attacker of a hit, or else the target."""
    location: str | None
    """Where the hit landed. None where the pick eases a penalty."""
    offers: tuple[Offer, ...]


class State(Struct, frozen=True):
    """Holds no entry numbers, so that equal fights give equal states however they were corrected."""

    combatants: dict[str, CombatantState]
    pending: list[Pending]


class Roster(Struct, frozen=True):
    combatants: dict[str, str]
    """The label of everyone who was ever enrolled, by id."""


class StatsRead(Reading, frozen=True):
    stats: Json
    blanks: dict[str, str]
    figure: str


def stats_read(rules: AnyRuleSet, stats: Json) -> StatsRead:
    body = rules.enroll(None, rules.check_stats(None, stats))
    read, in_force = rules.reading(body), to_builtins(rules.publish(body).get("stats", stats))
    return StatsRead(
        read.lines, read.warnings, {"hp": body.hp} | in_force, rules.blanks(body), rules.figure(body)
    )


def roster(journal: Journal) -> Roster:
    return Roster({each: label_of(journal, each) for each in journal.index.enrolments})


def state(journal: Journal, as_of: int | None = None) -> State:
    return state_among(journal, present(journal, as_of).values(), as_of)


def state_among(journal: Journal, some: Collection[AnyCombatant], as_of: int | None = None) -> State:
    """Of these alone, with the choices about them."""
    combatants = {each.id: publish(journal.rules(as_of), each, label(journal, each, as_of)) for each in some}
    return State(combatants, pending(journal, some, as_of))


def publish(rules: AnyRuleSet, combatant: AnyCombatant, label: str | None = None) -> CombatantState:
    look = look_at(rules, combatant.body)
    return rules.state_type(
        **rules.publish(combatant.body),
        name=combatant.name,
        label=label or combatant.name,
        alias=combatant.alias,
        side=combatant.side,
        hp=combatant.body.hp,
        max_hp=combatant.body.max_hp,
        hp_note=look.hp_note,
        vitality=rules.vitality(combatant.body, combatant.side),
        figure=rules.figure(combatant.body),
        owed=rules.tally(combatant.body) - combatant.sheet,
        marks=look.marks,
        summary=[line.text for line in look.summary],
        hurts=look.hurts,
    )


def open_choices(
    journal: Journal, combatants: Iterable[AnyCombatant], as_of: int | None = None
) -> list[ChoiceOpened]:
    """Oldest first. Nobody is asked how a corpse is hindered."""
    asked = (each for each in combatants if each.pending)
    living = (each for each in asked if not journal.rules(as_of).is_past_caring(each.body, each.side))
    choices = [choice for combatant in living for choice in combatant.pending]
    return sorted(choices, key=partial(place_of, journal))


def place_of(journal: Journal, choice: ChoiceOpened) -> Place:
    return journal.index.place(journal.index.numbers[choice.action])


def pending(journal: Journal, combatants: Iterable[AnyCombatant], as_of: int | None = None) -> list[Pending]:
    return [as_pending(choice) for choice in open_choices(journal, combatants, as_of)]


def as_pending(choice: ChoiceOpened) -> Pending:
    options = [offer.penalty for offer in choice.offers]
    return Pending(choice.action, options, choice.target, choice.chooser, choice.location, choice.offers)
