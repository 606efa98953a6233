"""Which entries an undo, a redo or a rewind means."""

from functools import partial

from woundledger.engine.combatant import evolve
from woundledger.engine.commands import Amend, Choose, Redo, Rewind, Undo
from woundledger.engine.course import Moment, moment_after, moment_of
from woundledger.engine.events import (
    MARKERS,
    ActionAmended,
    ActionRedone,
    ActionUndone,
    Entry,
    PenaltyChosen,
)
from woundledger.engine.index import Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.parse import command_types
from woundledger.engine.revisions import in_force, is_undone, last_flip, outcomes
from woundledger.engine.timeline import state_before
from woundledger.errors import RefusalError, nothing_to_do
from woundledger.rules.actions import Action

Flip = ActionUndone | ActionRedone


def undo(journal: Journal, command: Undo) -> list[Flip]:
    entry = _newest_standing(journal) if command.action is None else journal.find(command.action)
    parts = (each for each in _undoable_parts(journal, entry) if command.action or each.type not in MARKERS)
    standing = [part for part in parts if not is_undone(journal, part)]
    if not standing:
        raise nothing_to_do(f"#{entry.number} is undone already.")
    return [ActionUndone(entry=part.number) for part in standing]


def redo(journal: Journal, command: Redo) -> list[Flip]:
    entry = _to_redo(journal, command)
    if command.action is None or entry.type == "rewind":
        flips = _reversed(journal, entry)
    else:
        flips = [
            ActionRedone(entry=p.number) for p in _undoable_parts(journal, entry) if is_undone(journal, p)
        ]
    if not flips:
        raise nothing_to_do(f"#{entry.number} has nothing undone to redo.")
    return flips


def rewind(journal: Journal, command: Rewind) -> list[Flip]:
    """Put every entry back to how it stood at that point. So later undos and rounds are taken back too.

    A forgotten action that was put in ahead of the point stays as it is, and so does a late hit.
    """
    cut = _rewind_point(journal, command)
    point = _version_at(cut)
    since = range(point + 1, journal.version + 1)
    flipped_since = {n for number in since for n in journal.entry(number).revisions if n <= point}
    encounter = moment_of(journal, journal.entry(point)).encounter
    flips: list[Flip] = []
    for entry in filter(partial(can_undo, journal), map(journal.entry, (*sorted(flipped_since), *since))):
        subject = subject_of(journal, entry)
        if entry.type == "round":
            is_spared = moment_of(journal, entry).encounter != encounter
        else:
            is_ahead = journal.index.place(subject.number) < cut and _came_late(journal, subject, point)
            is_spared = is_ahead or subject.type in ("enroll", *MARKERS)
        undone_then = entry.number > point or is_undone(journal, entry, point)
        if not is_spared and undone_then != is_undone(journal, entry):
            flips.append((ActionUndone if undone_then else ActionRedone)(entry=entry.number))
    if all(journal.entry(flip.entry).type == "round" for flip in flips):
        raise nothing_to_do(f"Nothing after #{point} is left to take back.")
    return flips


def moment_restored(journal: Journal, command: Rewind | Redo) -> Moment | None:
    """Where a rewind takes the fight back to, or from where the rewind that is redone took it."""
    if isinstance(command, Rewind):
        return moment_after(journal, _version_at(_rewind_point(journal, command)))
    redone = _to_redo(journal, command)
    if redone.type != "rewind" or _has_played_on(journal, redone):
        return None
    return moment_after(journal, redone.number - 1)


def last_of(journal: Journal, reference: str | int) -> int:
    """The version right after a command. A batch is recorded whole, so it has no moments inside."""
    entry = journal.find(reference)
    batch = journal.entry(entry.header.batch or entry.number)
    return max((entry.number, *batch.members()))


def can_undo(journal: Journal, entry: Entry) -> bool:
    if entry.type in MARKERS:
        return entry.is_told
    is_undoable = issubclass(command_types(journal.ruleset)[entry.type], Action | Choose | Amend)
    return is_undoable and not journal.is_arrival(entry)


def subject_of(journal: Journal, entry: Entry) -> Entry:
    """The action that a pick or an amendment is about. An action is its own subject."""
    if entry.type in ("choose", "amend"):
        about = next(event for event in entry.events if isinstance(event, PenaltyChosen | ActionAmended))
        return journal.entry(about.entry)
    return entry


def _to_redo(journal: Journal, command: Redo) -> Entry:
    """The entry that it names, or else the latest undo or rewind that still holds."""
    if command.action is not None:
        return journal.find(command.action)
    for correction in map(journal.entry, reversed(journal.of_kind("undo"))):
        if _reversed(journal, correction):
            return correction
    raise nothing_to_do("There is nothing to redo.")


def _came_late(journal: Journal, action: Entry, point: int) -> bool:
    """It was forgotten until after that version, or was a miss until then and has proved a hit."""
    if action.number > point:
        return True
    then, now = (in_force(journal, action, version)[0]["type"] for version in (point, None))
    return (action.type, then, now) == ("miss", "miss", "hit")


def _rewind_point(journal: Journal, command: Rewind) -> Place:
    if command.action is None:
        return end_of(_round_start(journal, command.round))
    return journal.index.after(last_of(journal, command.action))


def _version_at(cut: Place) -> int:
    """The last entry ahead of a place, the forgotten ones aside."""
    return cut[0] if cut == end_of(cut[0]) else cut[0] - 1


def _undoable_parts(journal: Journal, entry: Entry) -> list[Entry]:
    numbers = [n for n in entry.members() if n > entry.number] if entry.type == "batch" else [entry.number]
    if parts := [part for part in map(journal.entry, numbers) if can_undo(journal, part)]:
        return parts
    why = {
        "enroll": "a first enrolment; amend it, or retire the combatant",
        "undo": "an undo; redo its action instead",
        "redo": "a redo; undo its action instead",
        "rewind": "a rewind; redo it instead",
        "batch": "a batch of nothing that can be",
    }.get(entry.type, f"only a record of the campaign's course ({entry.type})")
    raise RefusalError("not_correctable", f"#{entry.number} cannot be undone or redone: it is {why}.")


def _newest_standing(journal: Journal) -> Entry:
    for number in range(journal.version, 0, -1):
        entry = journal.entry(number)
        if can_undo(journal, entry) and _matters(journal, entry):
            batch = journal.entry(entry.header.batch or number)
            return batch if batch.members() else entry  # A batch that is still being recorded has none.
    raise nothing_to_do("There is nothing to undo.")


def _matters(journal: Journal, entry: Entry) -> bool:
    if entry.type in ("enroll", *MARKERS) or not in_force(journal, entry)[1]:
        return False
    kind = command_types(journal.ruleset)[entry.type]
    if not issubclass(kind, Action):
        return in_force(journal, subject_of(journal, entry))[1]
    if not kind.is_marker:
        return True
    return any(
        evolve(type(journal.rules()), before := state_before(journal, combatant, entry.number), facts)
        != before
        for combatant, facts in outcomes(journal, entry).items()
    )


def _reversed(journal: Journal, correction: Entry) -> list[Flip]:
    """The opposite of each flip of an undo or a rewind that no later one has overruled."""
    flips: list[Flip] = [
        (ActionRedone if isinstance(flip, ActionUndone) else ActionUndone)(entry=flip.entry)
        for flip in correction.events
        if isinstance(flip, Flip) and last_flip(journal, journal.entry(flip.entry))[0] == correction.number
    ]
    if correction.type != "rewind":
        return flips
    actions = [flip for flip in flips if journal.entry(flip.entry).type != "round"]
    return actions if not actions or _has_played_on(journal, correction) else flips


def _has_played_on(journal: Journal, rewind: Entry) -> bool:
    """Then the rounds that it took back have been begun anew, and a redo leaves them be."""
    return any(number > rewind.number for number in journal.of_kind("round")[-1:])


def _round_start(journal: Journal, wanted: int | None) -> int:
    start = None
    for entry in map(journal.entry, reversed(journal.of_kind("round"))):
        if is_undone(journal, entry):
            continue
        if moment_of(journal, entry).round == wanted:
            start = entry.number  # A ledger of format 1 can begin one round twice in a row.
        elif start:
            break
        if entry.type == "begin":
            break
    if start is None:
        raise RefusalError("unknown_round", f"The latest encounter has no round {wanted}.")
    return start
