"""An entry as a row of the history, and so as a chat card: for the GM, and beside it for players."""

from datetime import datetime

from msgspec import Struct, to_builtins

from woundledger.engine.course import moment_of
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import in_force, is_amended, is_undone
from woundledger.engine.secrecy import is_secret
from woundledger.engine.undoing import can_undo
from woundledger.rules.dice import Roll
from woundledger.rules.display import Amendment, Region, Severity
from woundledger.rules.values import Json
from woundledger.views.changes import Change, changes
from woundledger.views.consequences import changes_by, consequences
from woundledger.views.headlines import headline
from woundledger.views.narration import Story, corrected_by, figure_struck, is_correction, marks_left, story
from woundledger.views.player_rows import SeenRow, seen_row
from woundledger.views.table_changes import table_changes


class Row(Struct, frozen=True, kw_only=True):
    number: int
    """Also the campaign's version once it was recorded."""
    id: str
    type: str
    by: str | None
    at: datetime
    batch: str | None
    """The id of the batch that it came in."""
    encounter: int | None
    round: int | None
    place: tuple[int, ...]
    """Rows sort by it as the fight went."""
    before: int | None
    """The entry that it was put before, if it had been forgotten."""
    command: Json
    """As amended."""
    stands: bool
    undone: bool
    """Itself undone. An entry also ceases to stand when its cause does."""
    amended: bool
    undoable: bool
    headline: str
    steps: list[str]
    """An action's arithmetic, or a correction's consequences."""
    dice: list[Roll]
    result: Json
    """The rule set's findings, as in a reply."""
    changes: list[Change]
    corrects: list[int]
    """The entries that a correction names."""
    players: SeenRow | None
    """None if it is secret, or if there would be no such entry without a secret."""
    secret: bool
    marks: dict[Region, Severity]
    """Of a hit that wounds: the struck part of the figure, as the token showed it afterwards."""
    figure: str | None
    amendments: list[Amendment]
    """For the GM alone."""


def row(journal: Journal, entry: Entry, as_of: int | None = None) -> Row:
    header, moment = entry.header, moment_of(journal, entry, as_of)
    command, stands = in_force(journal, entry, as_of)
    told = story(journal, entry, as_of)
    if is_correction(journal, entry):
        changed = changes_by(journal, entry)
        steps = consequences(journal, entry)
        corrects = [each.number for each in corrected_by(journal, entry)]
    else:
        changed = _changes(journal, entry, told) if stands else []
        steps, corrects = table_changes(journal, entry) if entry.type == "tables" else told.steps(), []
    return Row(
        number=entry.number,
        id=header.id,
        type=command["type"],
        by=header.by,
        at=header.at,
        batch=journal.entry(header.batch).header.id if header.batch else None,
        encounter=moment.encounter,
        round=moment.round,
        place=journal.index.place(entry.number),
        before=journal.find(header.command["before"]).number if entry.is_inserted else None,
        command=to_builtins(command),  # A copy: the journal's own is what a correction reads.
        stands=stands,
        undone=is_undone(journal, entry, as_of),
        amended=is_amended(journal, entry, as_of),
        undoable=can_undo(journal, entry),
        headline=headline(journal, entry, as_of, told.action),
        steps=steps,
        dice=told.dice(),
        result=told.result,
        changes=changed,
        corrects=corrects,
        players=seen_row(journal, entry, told, as_of),
        secret=is_secret(journal, entry.number),
        marks=marks_left(journal, entry, told),
        figure=figure_struck(journal, entry, told),
        amendments=_amendments(journal, entry, told) if stands else [],
    )


def _amendments(journal: Journal, entry: Entry, told: Story) -> list[Amendment]:
    if not told.action or len(told.passages) != 1:
        return []
    [passage] = told.passages
    return list(journal.rules_for(entry).amendments(passage.before.body, told.action, passage.facts))


def _changes(journal: Journal, entry: Entry, told: Story) -> list[Change]:
    return [
        change
        for passage in told.passages
        for change in changes(journal, journal.rules_for(entry), entry.number, passage.before, passage.after)
    ]
