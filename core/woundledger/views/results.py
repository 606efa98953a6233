"""The `result` of a reply. Read from the record alone, so that a repeated command gets its first reply."""

from typing import Any

from msgspec import Struct, to_builtins

from woundledger.engine.corrections import digest, reworked
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.errors import WoundLedgerError
from woundledger.rules.values import Json
from woundledger.views.consequences import (
    DoubtfulAttack,
    LinkedEntry,
    consequences,
    doubtful_attacks,
    linked_entries,
)
from woundledger.views.headlines import headline
from woundledger.views.narration import corrected_by, is_correction, story
from woundledger.views.patches import StatePatch
from woundledger.views.state import State
from woundledger.views.table_changes import table_changes


class CorrectionResult(Struct, frozen=True, omit_defaults=True):
    number: int
    headline: str
    corrects: list[int]
    consequences: list[str]
    attacks: list[DoubtfulAttack]
    linked: list[LinkedEntry]
    digest: str
    """Send it as `expect` to confirm exactly this."""
    state: State | None = None
    """Only in a preview."""
    changes: StatePatch | None = None
    """In a lean preview, in place of `state`."""


class Problem(Struct, frozen=True, omit_defaults=True):
    code: str
    message: str
    retry: bool = False
    """The command was sound, and the ledger could not store it just now."""
    preview: Any = None
    """With `preview_stale`: what the correction would do now."""


class Reply(Struct, frozen=True, omit_defaults=True, tag="reply"):
    id: str | None
    ok: bool
    result: Any = None
    error: Problem | None = None


def refusal(sent_id: object, error: WoundLedgerError) -> Reply:
    problem = Problem(error.code, error.message, error.retry)
    return Reply(sent_id if isinstance(sent_id, str) else None, False, error=problem)


def result(journal: Journal, entry: Entry, **previewed: Any) -> Json | CorrectionResult:
    """A preview adds its `state` or its `changes`."""
    if is_correction(journal, entry):
        return _correction_result(journal, entry, **previewed)
    if entry.type == "batch":
        members = map(journal.entry, entry.members())
        replies = [Reply(member.header.id, True, result(journal, member)) for member in members]
        return {"number": entry.number, "replies": replies}
    told = story(journal, entry, entry.number)
    title = headline(journal, entry, entry.number, told.action)
    steps = table_changes(journal, entry) if entry.type == "tables" else told.steps()
    own = told.result | {"number": entry.number, "headline": title, "steps": steps}
    if entry.is_inserted or reworked(entry):  # Damage can make a wound of the hit that waited for it.
        return {**to_builtins(_correction_result(journal, entry, **previewed)), **own}
    return own


def _correction_result(journal: Journal, entry: Entry, **previewed: Any) -> CorrectionResult:
    return CorrectionResult(
        entry.number,
        headline(journal, entry),
        [corrected.number for corrected in corrected_by(journal, entry) if corrected is not entry],
        consequences(journal, entry),
        doubtful_attacks(journal, entry),
        linked_entries(journal, entry),
        digest(journal, entry),
        **previewed,
    )
