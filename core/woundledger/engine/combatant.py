"""One combatant's state, and how recorded facts change it."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, Generic

from msgspec import UNSET, Struct
from msgspec.structs import replace

from woundledger.engine.events import CombatantEnrolled, CombatantRetired
from woundledger.rules.facts import ChoiceOpened, Fact
from woundledger.rules.interface import AnyRuleSet, Body
from woundledger.rules.values import Side, Tally


class Combatant(Struct, Generic[Body], frozen=True, gc=False):
    id: str
    name: str
    body: Body
    alias: str | None = None
    side: Side = "party"
    retired: bool = False
    pending: tuple[ChoiceOpened, ...] = ()
    introductions: tuple[CombatantEnrolled, ...] = ()
    """The enrolments that gave it a name, alias or side, less their stats. Players may not know of all."""
    sheet: Tally = Tally()
    """Its sheet had the ledger never written to it: as enrolled, plus all that was observed."""


AnyCombatant = Combatant[Any]


def newcomer(rules: type[AnyRuleSet], enrolled: CombatantEnrolled) -> AnyCombatant:
    body = rules.enroll(None, enrolled.stats)
    return _introduce(Combatant(enrolled.target, enrolled.target, body, sheet=rules.tally(body)), enrolled)


def evolve(rules: type[AnyRuleSet], combatant: AnyCombatant, facts: Iterable[Fact]) -> AnyCombatant:
    for fact in facts:
        match fact:
            case CombatantEnrolled():
                body = rules.enroll(combatant.body, fact.stats)
                # An enrolment reports the sheet, so nothing that it changes is owed to the sheet.
                sheet = combatant.sheet + rules.tally(body) - rules.tally(combatant.body)
                if combatant.body.hp is not None:  # Such a move is recorded as observed.
                    sheet = replace(sheet, hp=combatant.sheet.hp)
                combatant = _introduce(replace(combatant, body=body, sheet=sheet, retired=False), fact)
            case CombatantRetired():
                combatant = replace(combatant, retired=True, pending=())
            case ChoiceOpened():
                combatant = replace(combatant, pending=(*combatant.pending, fact))
            case _ if (body := rules.evolve(combatant.body, fact)) is not combatant.body:
                combatant = replace(combatant, body=body)
    return combatant


def known_without(combatant: AnyCombatant, hidden: Callable[[str], bool]) -> AnyCombatant:
    """Under the name, alias and side that it would have without its hidden later enrolments."""
    first, *later = combatant.introductions
    if not any(hidden(enrolled.action) for enrolled in later):
        return combatant
    stranger = replace(combatant, name=combatant.id, alias=None, side="party", introductions=())
    return reduce(_introduce, [first, *(each for each in later if not hidden(each.action))], stranger)


def _introduce(combatant: AnyCombatant, enrolled: CombatantEnrolled) -> AnyCombatant:
    if combatant.introductions and (enrolled.name, enrolled.alias, enrolled.side) == (None, UNSET, None):
        return combatant
    return replace(
        combatant,
        introductions=(*combatant.introductions, replace(enrolled, stats={})),
        name=enrolled.name or combatant.name,
        alias=combatant.alias if enrolled.alias is UNSET else enrolled.alias,
        side=enrolled.side or combatant.side,
    )
