"""Checks an action and runs the rule set on it, when it is recorded and again after a correction."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.commands import Enroll, Retire
from woundledger.engine.events import CombatantEnrolled, CombatantRetired, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import is_awaited, late_damage
from woundledger.engine.revisions import in_force, rolled
from woundledger.engine.secrecy import as_known
from woundledger.engine.timeline import state_before
from woundledger.errors import RefusalError, invalid
from woundledger.rules.actions import Action, Adjustment, Attack, Blow, Miss, Targeted
from woundledger.rules.dice import ActionDice, check_dice
from woundledger.rules.facts import Fact
from woundledger.rules.interface import AnyRuleSet, Context


def target_of(action: Action) -> str | None:
    """None for an action on everyone."""
    if isinstance(action, Enroll):
        return action.combatant
    return action.target if isinstance(action, Targeted) else None


def check(journal: Journal, action: Action, at: int | None = None) -> None:
    """Refuse an action that names someone or something that does not exist, now or at an entry."""
    number = at or journal.version + 1
    rules = journal.rules(at=journal.index.place(number))
    check_dice(getattr(action, "dice", {}), rules.dice)
    if isinstance(action, Attack) and action.attacker:
        journal.require_enrolled(action.attacker)
    if cause := getattr(action, "cause", None):
        _check_cause(journal, action, journal.find(cause), number)
    if isinstance(action, Targeted):
        journal.require_enrolled(action.target)
        rules.check(state_before(journal, action.target, number).body, action)
    elif action.observed and not isinstance(action, Enroll):
        raise invalid("An action on everyone has no one sheet that could be observed.")


def _check_cause(journal: Journal, action: Action, cause: Entry, number: int) -> None:
    kinds = [each.tag() for each in journal.rules().actions if each.can_be_cause]
    command, _ = in_force(journal, cause)
    if isinstance(action, Adjustment) and not {cause.type, command["type"]}.intersection(kinds):
        raise invalid(f"The cause must be a {' or a '.join(kinds)}, and #{cause.number} is a {cause.type}.")
    others = (journal.entry(each) for each in journal.index.effects.get(cause.number, ()) if each != number)
    siblings = [
        sibling
        for sibling, stands in (in_force(journal, other) for other in others)
        if stands and sibling.get("cause") and journal.find(sibling["cause"]).number == cause.number
    ]
    is_earlier = journal.index.place(cause.number) < journal.index.place(number)
    action.check_cause(command, cause.number, is_earlier, siblings)


def apply_rules(
    journal: Journal,
    entry: Entry,
    action: Action,
    before: AnyCombatant,
    dice_secret: bytes,
    shadow_outcome: tuple[Fact, ...] | None = None,
    as_of: int | None = None,
) -> tuple[Fact, ...]:
    """What the action does to this combatant, by the tables of its time and with the dice it has had.

    To decide it as players know the fight, give `shadow_outcome`: what it first did there, if anything.
    """

    def is_foe(combatant: str) -> bool:
        then = before if combatant == before.id else state_before(journal, combatant, entry.number)
        return (then if shadow_outcome is None else as_known(journal, then)).side == "foe"

    rules = journal.rules_for(entry, as_of)
    if journal.index.lapses and rules is not journal.rules_for(entry, entry.number):
        check_dice(getattr(action, "dice", {}), rules.dice)  # It was checked against other tables.
        rules.check(before.body, action)
    if before.retired and is_awaited(journal, entry):
        return ()  # Not refused: its hit came before the retirement, and is still to be judged by it.
    context = context_of(journal, entry, action, before.id, dice_secret, is_foe)
    if shadow_outcome is not None:
        context = context._replace(first_outcome=shadow_outcome)
    if rules.waits_for_damage and isinstance(action, Blow):
        late = late_damage(journal, entry, before.id, as_of, public=shadow_outcome is not None)
        context = context._replace(late=late)
    return decide_on(rules, entry.header.id, action, before, context)


def context_of(
    journal: Journal, entry: Entry, action: Action, target: str, secret: bytes, is_foe: Callable[[str], bool]
) -> Context:
    dice = ActionDice(getattr(action, "dice", {}), rolled(journal, entry), secret, entry.header.id)
    observed = entry.observed.change if entry.observed and entry.observed.target == target else None
    return Context(dice, is_foe, observed, entry.facts.get(target, ()))


def decide_on(
    rules: AnyRuleSet, action_id: str, action: Action, before: AnyCombatant, context: Context
) -> tuple[Fact, ...]:
    """What the action does to this combatant. It needs no journal, so it can be played under any rules."""
    facts: Iterable[Fact]
    match action:
        case Enroll():
            facts = [enrolment(rules, action, before)]
        case _ if before.retired:
            raise RefusalError("retired", f"{before.name} has retired: enroll it again first.")
        case Retire():
            facts = [CombatantRetired()]
        case Miss():
            facts = []
        case _:
            try:
                facts = list(rules.decide(before.body, action, context))
            except RefusalError as refusal:  # The rules know no names, and an id may be a long code.
                raise RefusalError(refusal.code, refusal.message.replace("{target}", before.name)) from None
    return tuple([replace(fact, action=action_id, target=before.id) for fact in facts])


def enrolment(rules: AnyRuleSet, enroll: Enroll, before: AnyCombatant | None) -> CombatantEnrolled:
    stats = rules.check_stats(before.body if before else None, enroll.stats)
    return CombatantEnrolled(name=enroll.name, alias=enroll.alias, side=enroll.side, stats=stats)
