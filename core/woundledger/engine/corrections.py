"""Records an undo, redo, amend, rewind or pick as a new entry, with the outcomes that it changes."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

import msgspec

from woundledger.engine import undoing
from woundledger.engine.apply_rules import apply_rules, check, target_of
from woundledger.engine.commands import SIGNATURE, Amend, Choose, Correction, Redo, Rewind, Undo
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
from woundledger.engine.parse import command_types, parse
from woundledger.engine.revisions import as_amended, in_force, is_undone, last_flip, merged
from woundledger.engine.rework import action_in_force, rework
from woundledger.engine.timeline import present, state_before, state_of
from woundledger.engine.undoing import can_undo, subject_of
from woundledger.engine.without_secrets import in_shadow
from woundledger.errors import RefusalError, invalid, nothing_to_do, unknown
from woundledger.rules.actions import Action
from woundledger.rules.values import Json

FIXED_FIELDS = ("type", "id", "combatant", "observed", *SIGNATURE)


def correct(journal: Journal, entry: Entry, command: Correction) -> None:
    revisions = _decide(journal, command)
    journal.write(entry, *revisions)
    changed: set[int] = set()
    for revision in revisions:
        revised = journal.entry(revision.entry)
        if revised.type not in ("undo", "round"):
            changed.add(subject_of(journal, revised).number)
        changed.update(e.entry for e in revised.events if isinstance(e, ActionAmended))
    for number in changed:
        _require_valid(journal, journal.entry(number))
    journal.write(entry, *rework(journal, changed))
    journal.write(entry, *rework(journal, _attacks_after_change_of_side(journal, changed)))
    if isinstance(command, Amend):
        _require_possible(journal, subject_of(journal, entry), command)
    if command.expect and command.expect != digest(journal, entry):
        raise RefusalError("preview_stale", "The ledger has moved on, and this would now turn out otherwise.")


def reworked(entry: Entry) -> list[str]:
    """The combatants to whom a correction changed what happened."""
    return list({event.target: None for event in entry.events if isinstance(event, OutcomeRevised)})


def digest(journal: Journal, entry: Entry) -> str:
    """A fingerprint of what a correction does and where that leaves everyone it touches."""
    states = [state_of(journal, combatant, entry.number) for combatant in reworked(entry)]
    return blake2b(msgspec.json.encode((entry.events, states), order="sorted"), digest_size=8).hexdigest()


def _decide(journal: Journal, command: Correction) -> Sequence[Revision]:
    match command:
        case Undo():
            flips = undoing.undo(journal, command)
            return [*flips, *_cut_loose(journal, command.keep, {flip.entry for flip in flips})]
        case Redo():
            return _with_links_restored(journal, undoing.redo(journal, command))
        case Rewind():
            return _with_links_restored(journal, undoing.rewind(journal, command))
        case Amend():
            amended = _amend(journal, journal.find(command.action), command.changes)
            loose = _cut_loose(journal, command.keep, {amended.entry})
            return [amended, *loose, *_amend_linked(journal, command, amended.entry)]
    assert isinstance(command, Choose)
    return [_choose(journal, command)]


def _choose(journal: Journal, command: Choose) -> PenaltyChosen:
    entry = journal.find(command.action)
    target = present(journal).get(in_force(journal, entry)[0].get("target", ""))
    # Players pick from what they would be offered had there been no secret, and no refusal may betray one.
    choices = (
        (*target.pending, *in_shadow(journal, target, as_of=journal.version - 1).pending) if target else ()
    )
    options = {
        offer.penalty: None for each in choices if each.action == entry.header.id for offer in each.offers
    }
    if not options:
        raise RefusalError("not_pending", f"#{entry.number} is not waiting for a choice.")
    if command.penalty not in options:
        raise RefusalError(
            "not_on_offer", f"{command.penalty!r} is not on offer. Pick from: {', '.join(options)}."
        )
    return PenaltyChosen(entry=entry.number, penalty=command.penalty)


def _amend(journal: Journal, entry: Entry, changes: Json) -> ActionAmended:
    kind = command_types(journal.ruleset)[entry.type]
    if not issubclass(kind, Action) or not can_undo(journal, entry):
        what = "first enrolment" if entry.type == "enroll" else entry.type
        raise RefusalError("not_correctable", f"#{entry.number} ({what}) cannot be amended.")
    if is_undone(journal, entry):
        raise nothing_to_do(f"#{entry.number} is undone: redo it before amending it.")
    for field in changes:
        if field in FIXED_FIELDS:
            raise invalid(f"An amendment cannot change {field!r}.")
        if field not in kind.__struct_fields__:
            raise unknown("field", field, set(kind.__struct_fields__).difference(FIXED_FIELDS))
    amended = parse(merged(as_amended(journal, entry), changes), journal.ruleset)
    assert isinstance(amended, Action)
    check(journal, amended, entry.number)
    return ActionAmended(entry=entry.number, changes=changes)


def _amend_linked(journal: Journal, command: Amend, cause: int) -> Iterator[ActionAmended]:
    effects = _linked_to(journal, cause)
    for linked in command.linked:
        if (entry := journal.find(linked.action)).number not in effects:
            raise invalid(f"#{entry.number} is not linked to #{cause}.")
        yield _amend(journal, entry, linked.changes)
    if "secret" in command.changes and not command.changes["secret"]:
        # What came of a secret action may have been marked secret in its own right.
        for entry in map(journal.entry, effects):
            if as_amended(journal, entry).get("secret"):
                yield ActionAmended(entry=entry.number, changes={"secret": False})


def _linked_to(journal: Journal, cause: int) -> list[int]:
    """The entries that have it as their cause now, directly or by way of another."""
    linked: list[int] = []
    for entry in map(journal.entry, journal.index.effects.get(cause, ())):
        if (named := as_amended(journal, entry).get("cause")) and journal.find(named).number == cause:
            linked += [entry.number, *_linked_to(journal, entry.number)]
    return linked


def _cut_loose(journal: Journal, keep: Sequence[str | int], causes: set[int]) -> Iterator[ActionAmended]:
    causes = {subject_of(journal, journal.entry(number)).number for number in causes}
    for entry in map(journal.find, keep):
        command, _ = in_force(journal, entry)
        if not command.get("cause") or journal.find(command["cause"]).number not in causes:
            raise invalid(f"#{entry.number} cannot be kept: this correction does not touch its cause.")
        secrecy = {"secret": True} if command.get("secret") else {}
        yield ActionAmended(
            entry=entry.number, changes={"cause": None, "target": command["target"], **secrecy}
        )


def _with_links_restored(journal: Journal, flips: list[undoing.Flip]) -> list[undoing.Flip]:
    """What an undo kept goes with its cause again once that is back: the undo's own amendments lapse."""
    redone = (journal.entry(flip.entry) for flip in flips if isinstance(flip, ActionRedone))
    undos = {last_flip(journal, entry)[0] for entry in redone} - {0}
    keepers = (
        undo
        for undo in map(journal.entry, sorted(undos))
        if not is_undone(journal, undo) and any(isinstance(event, ActionAmended) for event in undo.events)
    )
    return [*flips, *(ActionUndone(entry=undo.number) for undo in keepers)]


def _attacks_after_change_of_side(journal: Journal, changed: set[int]) -> set[int]:
    """A foe may pick by itself, so a change of side reaches those whom the combatant has struck since."""
    attacks: set[int] = set()
    for entry in map(journal.entry, changed):
        if entry.type == "enroll":
            combatant, after = entry.header.command["combatant"], entry.number + 1
            was = state_before(journal, combatant, after, journal.version - 1)
            if was.side != state_before(journal, combatant, after).side:
                attacks.update(n for n in journal.index.attacks.get(combatant, ()) if n >= after)
    return attacks


def _require_valid(journal: Journal, entry: Entry) -> None:
    # Taking one amendment out from under another can leave a command that makes no sense.
    try:
        action_in_force(journal, entry)
    except RefusalError as refusal:
        raise invalid(f"That would leave #{entry.number} invalid. {refusal}") from None


def _require_possible(journal: Journal, entry: Entry, amend: Amend) -> None:
    """Tell the GM if the amended action could not have been given, rather than let it lapse unseen."""
    action, _ = action_in_force(journal, entry)
    target = target_of(action)
    if amend.changes.get("target", target) != target:
        raise invalid(f"#{entry.number} goes where its cause goes. To move it alone, remove its cause too.")
    if target:
        try:
            apply_rules(journal, entry, action, state_before(journal, target, entry.number), journal.secret)
        except RefusalError as refusal:
            if refusal.code != "nothing_to_do":
                raise
