"""A campaign's whole history as JSON Lines: a title, a line an entry, and an ending.

Events go out and come in byte for byte, so the checksums stay true and no release reinterprets them.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from io import TextIOBase
from itertools import zip_longest
from pathlib import Path
from typing import IO, Annotated, Literal, TypeVar

import msgspec

from woundledger.engine.events import FORMAT
from woundledger.engine.timeline import present
from woundledger.errors import DamageError, RefusalError
from woundledger.store import snapshots
from woundledger.store.backups import store
from woundledger.store.codec import GENESIS, Sealed, StoredRow, chain
from woundledger.store.files import flushing, in_the_way, publish, scratch_for
from woundledger.store.scan import Progress, commits, whole_batches
from woundledger.store.sql import SqlDatabase, newer_format
from woundledger.store.stored_journal import fold

T = TypeVar("T")

LONGEST_LINE = 64 * 2**20
"""Characters. The longest real line is a correction, at about a thousand for each action that it changes."""

_TITLE_START = b'{"format":"woundledger"'
_ENDING_START = b'{"entries":'
_NO_MEMORY = "it is too long for this computer's memory"
_STUMBLES = (LookupError, TypeError, ValueError, AssertionError, StopIteration, RuntimeError)


class Title(msgspec.Struct, frozen=True):
    format: Literal["woundledger"]
    version: Annotated[int, msgspec.Meta(ge=1)]
    campaign: str = "default"


class EntryLine(msgspec.Struct, frozen=True):
    checksum: str
    events: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]


class Ending(msgspec.Struct, frozen=True, omit_defaults=True):
    """Shows that the file is complete."""

    entries: int
    damage: str | None = None
    """Why a rescue stopped here."""


class _Tagged(msgspec.Struct):
    event: str


class _Either(msgspec.Struct):
    entries: int | None = None


def export(database: SqlDatabase, campaign: str, file: IO[bytes], progress: Progress | None = None) -> Ending:
    """Of a damaged campaign, all that comes before the damage. Holds one page of rows at a time."""
    encode = msgspec.json.Encoder().encode
    done, damage = 0, None
    file.write(encode(Title("woundledger", FORMAT, campaign)) + b"\n")
    try:
        for commit in commits(database, campaign, progress=progress):
            for entry in commit:
                events = [msgspec.Raw(event.state) for event in entry.events]
                file.write(encode(EntryLine(entry.checksum, events)) + b"\n")
            done = commit[-1].number
    except DamageError as error:
        if not done:
            raise RefusalError(
                "nothing_sound", f"Nothing can be rescued: {error.how}. Use a backup."
            ) from None
        damage = error.how
    file.write(encode(ending := Ending(done, damage)) + b"\n")
    return ending


def export_to(database: SqlDatabase, campaign: str, target: Path, progress: Progress | None = None) -> Ending:
    """Replaces a file only if nothing is lost by that: an empty one, or an export that this one continues."""
    if replace := target.exists():
        if not target.is_file():
            raise in_the_way(target)
        target = target.resolve()  # A link is followed, not replaced.
        with target.open("rb") as old:
            if old.read(len(_TITLE_START)) not in (_TITLE_START, b""):
                raise in_the_way(target)
    with scratch_for(target) as scratch:
        with scratch.open("wb") as file:
            ending = export(database, campaign, file, flushing(scratch, progress))
        if replace and not _continues(scratch, target):
            raise RefusalError(
                "file_exists", f"{target} holds history that this export lacks. Choose another name."
            )
        publish(scratch, target, replace=replace)
    return ending


def _continues(new: Path, old: Path) -> bool:
    with new.open("rb") as ours, old.open("rb") as theirs:
        next(ours), next(theirs, None)  # The titles may name different formats.
        kept = (line for line in theirs if not line.startswith(_ENDING_START))
        return all(line in (None, again) for line, again in zip_longest(kept, ours))


class Export:
    """An export, read as it is imported. Refuses, with the line, anything that `export` did not write."""

    def __init__(self, lines: Iterable[str]) -> None:
        if isinstance(lines, TextIOBase):  # Of a line that is too long, only the start is ever read.
            lines = iter(partial(lines.readline, LONGEST_LINE + 1), "")
        self._lines = enumerate(lines, 1)
        self.ending: Ending | None = None
        self._at = 0
        first = self._read() or ""
        try:
            self.title = self._decode(first, Title)
        except RefusalError:
            raise _not_imported("That file was not written by `woundledger export`") from None
        if self.title.version > FORMAT:
            raise newer_format("The export", self.title.version)

    def import_into(self, database: SqlDatabase, campaign: str, progress: Progress | None = None) -> int:
        """All of it or nothing. Returns the number of entries."""
        database.claim(campaign)
        with database.transaction():
            if campaign in database.campaigns():
                raise RefusalError(
                    "campaign_exists",
                    f"The ledger has a campaign {campaign!r} already. Give another --db or --campaign.",
                )
            try:
                total = store(whole_batches(self._entries(progress)), database, campaign).version
            except DamageError as error:
                raise self._refusal(error.how) from None
            _prove(database, campaign, progress)
        return total

    def _entries(self, progress: Progress | None) -> Iterator[Sealed]:
        number, checksum = 0, GENESIS
        while self._decode(line := self._next(), _Either).entries is None:
            entry = self._decode(line, EntryLine)
            compact = (msgspec.json.format(raw, indent=-1) for raw in entry.events)  # A tool may add spaces.
            events = [StoredRow(self._decode(raw, _Tagged).event, raw) for raw in compact]
            number, checksum = number + 1, chain(checksum, events)
            if checksum != entry.checksum:
                raise self._refusal("it was edited or reformatted, or a line before it is missing")
            yield Sealed(number, checksum, events)
            if progress:
                progress(number, None)
        self.ending = self._decode(line, Ending)
        if self.ending.entries != number or not number:
            raise self._refusal(f"it counts {self.ending.entries} entries, and the file has {number}")
        if self._read():
            raise self._refusal("it follows the ending, and an export holds one campaign")

    def _read(self) -> str | None:
        try:
            for number, line in self._lines:
                if len(line) > LONGEST_LINE:
                    self._at = number
                    raise self._refusal(f"it is longer than {LONGEST_LINE:,} characters")
                if line and not line.isspace():
                    self._at = number
                    return line
        except UnicodeError:
            raise _not_imported("The file is not UTF-8 text") from None
        except MemoryError:
            self._at += 1
            raise self._refusal(_NO_MEMORY) from None
        return None

    def _next(self) -> str:
        if (line := self._read()) is None:
            raise self._refusal("the file stops here, without its ending")
        return line

    def _decode(self, text: str | bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self._refusal(str(error)) from None
        except MemoryError:
            raise self._refusal(_NO_MEMORY) from None

    def _refusal(self, why: str) -> RefusalError:
        return _not_imported(f"Line {self._at} of the export: {why}")


def _not_imported(why: str) -> RefusalError:
    return RefusalError("invalid_export", f"{why}. Nothing was imported.")


def _prove(database: SqlDatabase, campaign: str, progress: Progress | None) -> None:
    """Open the campaign as a bridge would, and keep that as its snapshot."""
    stream, journal = snapshots.blank(database, campaign)
    try:
        for _ in fold(stream, journal, progress):
            pass
        present(journal)
        if not all(0 < revised <= journal.version for revised in journal.index.revisions):
            raise DamageError("an entry corrects one that is not there")
        snapshots.save(database, campaign, stream, journal)
    # Anyone can work out a checksum, so sound lines can still tell a story that the ledger never would.
    except (DamageError, RefusalError, *_STUMBLES):
        raise _not_imported("The entries of the export do not fit together") from None
