"""Reads an entry together with its later revisions: undone or not, how amended, with what outcome.

Each function takes `as_of`, a version, to answer as the table saw it then. None means now.
"""

from collections.abc import Iterable, Iterator

from woundledger.engine.events import (
    ActionAmended,
    ActionRedone,
    ActionUndone,
    Entry,
    OutcomeRevised,
    PenaltyChosen,
    Revision,
)
from woundledger.engine.journal import Journal
from woundledger.rules.actions import Miss
from woundledger.rules.dice import Roll
from woundledger.rules.facts import Fact
from woundledger.rules.values import Json

_OF_A_MISS = {"type", *Miss.__struct_encode_fields__}


def revisions(journal: Journal, entry: Entry, as_of: int | None = None) -> Iterator[tuple[Entry, Revision]]:
    """All that was said about an entry, oldest first, each with the entry that said it."""
    for revision in entry.revisions.get(entry.number, ()):
        yield entry, revision
    for number in journal.index.revisions.get(entry.number, ()):
        if as_of is not None and number > as_of:
            return
        later = journal.entry(number)
        for revision in later.revisions[entry.number]:
            yield later, revision


def last_flip(journal: Journal, entry: Entry, as_of: int | None = None) -> tuple[int, bool]:
    """The entry that last undid or redid this one, or 0, and whether it left it undone."""
    flip = 0, False
    if entry.number in journal.index.revisions:
        for later, revision in revisions(journal, entry, as_of):
            if isinstance(revision, ActionUndone | ActionRedone):
                flip = later.number, isinstance(revision, ActionUndone)
    return flip


def is_undone(journal: Journal, entry: Entry, as_of: int | None = None) -> bool:
    return last_flip(journal, entry, as_of)[1]


def as_amended(journal: Journal, entry: Entry, as_of: int | None = None, then: Json | None = None) -> Json:
    """The command with its standing picks and amendments, and `then` one more. The later wins."""
    command = entry.header.command
    if entry.header.secret:  # A member of a secret batch does not say so itself.
        command = command | {"secret": True}
    for later, revision in revisions(journal, entry, as_of):
        match revision:
            case PenaltyChosen() if later is entry or not is_undone(journal, later, as_of):
                command = command | {"penalty": revision.penalty}
            case ActionAmended() if not is_undone(journal, later, as_of):
                command = merged(command, revision.changes)
    command = merged(command, then) if then else command
    if command.get("type") == "miss":  # What it had as a hit comes back if it becomes one again.
        return {name: value for name, value in command.items() if name in _OF_A_MISS}
    return command


def is_amended(journal: Journal, entry: Entry, as_of: int | None = None) -> bool:
    """Revealing or hiding it does not count."""
    return any(
        isinstance(revision, ActionAmended)
        and revision.changes.keys() - {"secret"}
        and not is_undone(journal, later, as_of)
        for later, revision in revisions(journal, entry, as_of)
    )


def merged(command: Json, changes: Json) -> Json:
    """Dice merge by name, other fields are replaced, and null removes."""
    fields = command | changes
    if isinstance(dice := changes.get("dice"), dict):
        both = command.get("dice", {}) | dice
        fields["dice"] = {name: value for name, value in both.items() if value is not None}
    return {name: value for name, value in fields.items() if value is not None or name not in changes}


def in_force(journal: Journal, entry: Entry, as_of: int | None = None) -> tuple[Json, bool]:
    """The command as the rules should read it, and whether it stands.

    One with a cause stands only while its cause does and is no miss, and shares its secrecy. An adjustment
    follows its cause to another target.
    """
    command = as_amended(journal, entry, as_of)
    stands = not is_undone(journal, entry, as_of)
    if command.get("cause") is None:
        return command, stands
    cause = journal.find(command["cause"])
    cause_now, cause_stands = in_force(journal, cause, as_of)
    cause_then = as_amended(journal, cause, entry.number)
    if entry.type != "adjust":
        action = next(each for each in journal.rules().actions if each.tag() == command["type"])
        stands = stands and action.stands_with(command, cause_now)
    elif command["target"] in (cause.header.command["target"], cause_then["target"]):
        command = command | {"target": cause_now["target"]}
    if cause_now.get("secret"):
        command = command | {"secret": True}
    return command, stands and cause_stands and cause_now["type"] != "miss"


def parties(journal: Journal, action: Entry, as_of: int | None = None) -> tuple[str | None, str | None]:
    """The attacker and the target. Damage that has a cause comes from whoever struck the blow."""
    command, _ = in_force(journal, action, as_of)
    blow = in_force(journal, journal.find(command["cause"]), as_of)[0] if command.get("cause") else command
    return blow.get("attacker"), command.get("target")


def corrections_of(journal: Journal, entry: Entry) -> list[int]:
    """The entries that have changed its standing or wording, or its cause's. Not those that reworked it."""
    found: set[int] = set()
    causes = [entry.header.command.get("cause")]
    for later, revision in revisions(journal, entry):
        if later is not entry and not isinstance(revision, OutcomeRevised):
            found.update((later.number, *journal.index.revisions.get(later.number, ())))
        if isinstance(revision, ActionAmended):
            causes.append(revision.changes.get("cause"))
    for cause in filter(None, causes):
        found.update(corrections_of(journal, journal.find(cause)))
    return sorted(number for number in found if number > entry.number)


def effects_of(journal: Journal, causes: Iterable[int]) -> set[int]:
    """The entries that have ever named one of these as their cause, and those that named them in turn."""
    direct = {number for cause in causes for number in journal.index.effects.get(cause, ())}
    return direct | effects_of(journal, direct) if direct else direct


def outcomes(journal: Journal, entry: Entry, as_of: int | None = None) -> dict[str, tuple[Fact, ...]]:
    """What the entry does to each combatant, as recorded. Nothing is worked out here."""
    if entry.number not in journal.index.revisions:
        return entry.facts
    return entry.facts | {
        revision.target: revision.facts
        for _, revision in revisions(journal, entry, as_of)
        if isinstance(revision, OutcomeRevised)
    }


def rolled(journal: Journal, entry: Entry) -> dict[str, Roll]:
    """Every die that the ledger has ever rolled for the entry. Each keeps its value for good."""
    facts = [fact for own in entry.facts.values() for fact in own]
    for _, revision in revisions(journal, entry):
        if isinstance(revision, OutcomeRevised):
            facts += revision.facts
    return {roll.name: roll for fact in facts for roll in fact.rolls if not roll.given}
