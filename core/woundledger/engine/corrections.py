"""Records a correction or a forgotten action as a new entry, with the outcomes that it changes."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

import msgspec

from woundledger.engine import undoing
from woundledger.engine.amending import amend, cut_loose
from woundledger.engine.apply_rules import apply_rules, target_of
from woundledger.engine.commands import Amend, Choose, Correction, Redo, Rewind, Undo
from woundledger.engine.events import (
    ActionAmended,
    ActionRedone,
    ActionTimed,
    ActionUndone,
    Entry,
    OutcomeRevised,
    PenaltyChosen,
    Revision,
)
from woundledger.engine.index import START
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import in_force, is_undone, last_flip
from woundledger.engine.rework import action_in_force, rework
from woundledger.engine.timeline import present, state_at, state_before, state_of
from woundledger.engine.undoing import subject_of
from woundledger.engine.without_secrets import in_shadow
from woundledger.errors import RefusalError, invalid
from woundledger.rules.actions import Previewable


def correct(journal: Journal, entry: Entry, command: Previewable) -> None:
    """`command` is a correction, or a forgotten action that has just been written at its place."""
    changed = {entry.number}
    if isinstance(command, Correction):
        journal.write(entry, *_decide(journal, command))
        changed = {each.number for each in _actions_changed(journal, entry)}
    for number in changed:
        _require_valid(journal, journal.entry(number))
    journal.write(entry, *rework(journal, changed))
    journal.write(entry, *rework(journal, _attacks_after_change_of_side(journal, changed), settles=False))
    if isinstance(command, Amend):
        _require_possible(journal, subject_of(journal, entry), command)
    if command.expect and command.expect != digest(journal, entry):
        raise RefusalError("preview_stale", "The ledger has moved on, and this would now turn out otherwise.")


def reworked(entry: Entry) -> list[str]:
    """The combatants to whom a correction changed what happened."""
    revised = (event.target for event in entry.events if isinstance(event, OutcomeRevised))
    return list(dict.fromkeys((*(entry.facts if entry.is_inserted else ()), *revised)))


def digest(journal: Journal, entry: Entry) -> str:
    """A fingerprint of what a correction does and where that leaves everyone it touches."""
    events = [event for event in entry.events if not isinstance(event, ActionTimed)]
    states = [state_of(journal, combatant, entry.number) for combatant in reworked(entry)]
    return blake2b(msgspec.json.encode((events, states), order="sorted"), digest_size=8).hexdigest()


def _decide(journal: Journal, command: Correction) -> Sequence[Revision]:
    match command:
        case Undo():
            flips = undoing.undo(journal, command)
            return [*flips, *cut_loose(journal, command.keep, {flip.entry for flip in flips})]
        case Redo():
            return _with_links_restored(journal, undoing.redo(journal, command))
        case Rewind():
            return _with_links_restored(journal, undoing.rewind(journal, command))
        case Amend():
            return amend(journal, command)
    assert isinstance(command, Choose)
    return [_choose(journal, command)]


def _actions_changed(journal: Journal, correction: Entry) -> Iterator[Entry]:
    named = [*map(journal.entry, correction.revisions)]
    found = [subject_of(journal, each) for each in named]
    found += (journal.entry(e.entry) for each in named for e in each.events if isinstance(e, ActionAmended))
    if tables := min((each.number for each in named if each.type == "tables"), default=None):
        journal.rules()  # Refuses later options that do not fit what is left.
        later = range(tables, correction.number)
        found += (journal.entry(number) for number in later if journal.index.place(number)[0] > tables)
    return filter(journal.is_action, found)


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
            combatant, index = entry.header.command["combatant"], journal.index
            cut = START if journal.is_arrival(entry) else index.after(entry.number)
            was, now = (state_at(journal, combatant, cut, as_of) for as_of in (journal.version - 1, None))
            if was.side != now.side:
                attacks.update(n for n in index.attacks.get(combatant, ()) if index.place(n) > cut)
    return attacks


def _require_valid(journal: Journal, entry: Entry) -> None:
    # Taking one amendment out from under another can leave a command that makes no sense.
    try:
        action_in_force(journal, entry)
    except RefusalError as refusal:
        raise invalid(f"That would leave #{entry.number} invalid. {refusal}") from None


def _require_possible(journal: Journal, entry: Entry, command: Amend) -> None:
    """Tell the GM if the amended action could not have been given, rather than let it lapse unseen."""
    if not journal.is_action(entry) or journal.is_arrival(entry):
        return
    action, _ = action_in_force(journal, entry)
    target = target_of(action)
    if command.changes.get("target", target) != target:
        raise invalid(f"#{entry.number} goes where its cause goes. To move it alone, remove its cause too.")
    if target:
        try:
            apply_rules(journal, entry, action, state_before(journal, target, entry.number), journal.secret)
        except RefusalError as refusal:
            if refusal.code != "nothing_to_do":
                raise
