"""Backups: copies of a whole ledger in a new SQLite file, each entry checked as it is copied."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from woundledger.errors import StorageError
from woundledger.store.codec import Sealed, StoredRow
from woundledger.store.files import SCRATCH_PREFIX, flushing, publish, require_absent, scratch_for
from woundledger.store.location import Location, connect, file_of
from woundledger.store.scan import PAGE, Head, Progress, commits, save_head
from woundledger.store.sql import SqlDatabase
from woundledger.store.sqlite import SQLiteDatabase
from woundledger.store.sqlite_file import log_of

DAYS_KEPT = 7
INTERVAL = timedelta(hours=1)
_NAME = "%Y-%m-%dT%H-%M-%SZ.db"


def back_up(source: SqlDatabase, target: Path, progress: Progress | None = None) -> dict[str, int]:
    """Safe beside a writer, and never over a file. Returns how many entries each campaign has."""
    require_absent(target)
    require_absent(log_of(target))  # SQLite would play another file's log into the copy.
    with scratch_for(target) as scratch:
        progress = flushing(scratch, progress)
        with SQLiteDatabase(scratch, logged=False) as copy, copy.transaction():
            heads = {
                name: store(commits(source, name, progress=progress), copy, name)
                for name in source.campaigns()
            }
        publish(scratch, target)
    return {name: head.version for name, head in heads.items()}


def store(history: Iterable[list[Sealed]], database: SqlDatabase, campaign: str) -> Head:
    """Write a whole history into a campaign that has none, a page at a time."""
    head, position = Head(), 1
    rows: list[StoredRow] = []
    for commit in history:
        for entry in commit:
            rows += entry.rows()
        head = Head(commit[-1].number, commit[-1].checksum)
        if len(rows) >= PAGE:
            database.append(campaign, position, rows)
            position, rows = position + len(rows), []
    if head.version:
        database.append(campaign, position, rows)
        save_head(database, campaign, head)
    return head


def rotate(db: Location, now: datetime | None = None) -> Path | None:
    """Make the bridge's own backup if one is due, and return it. Safe in a thread beside the writer.

    One is due at most hourly, if the ledger has changed. The last of each day of play is kept, for a few
    days of play. A damaged ledger raises `StorageError`, and so never pushes a sound backup out.
    """
    if (path := file_of(db)) is None:
        return None
    folder = backups_of(path)
    try:
        with connect(path, read_only=True) as ledger:
            return _rotate(ledger, folder, now or datetime.now(UTC))
    except OSError as error:
        raise StorageError("storage", f"Cannot keep backups in {folder}: {error.strerror}.") from None


def backups_of(path: Path) -> Path:
    return Path(f"{path}-backups")


def _rotate(ledger: SqlDatabase, folder: Path, now: datetime) -> Path | None:
    kept = [each for each in _kept(folder) if each[0] <= now]  # A wrong clock may have dated one ahead.
    last_made, last = kept[-1] if kept else (now - INTERVAL, None)
    if now - last_made < INTERVAL or not (lengths := _lengths(ledger)):
        return None
    continued = _continued_from(last, ledger) if last else None
    if continued == lengths:
        return None
    folder.mkdir(exist_ok=True)
    for abandoned in folder.glob(f"{SCRATCH_PREFIX}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    target = folder / now.strftime(_NAME)
    back_up(ledger, target)
    if continued and last_made.date() == now.date():
        kept.pop()[1].unlink()
    for _, oldest in kept[: 1 - DAYS_KEPT]:
        oldest.unlink()
    return target


def _kept(folder: Path) -> list[tuple[datetime, Path]]:
    """Oldest first. A file with any other name is the user's, and stays."""
    found = []
    for path in folder.glob("*.db"):
        with suppress(ValueError, FileNotFoundError):
            if path.stat().st_size:  # An empty one only held the name for a backup that was never made.
                found.append((datetime.strptime(path.name, _NAME).replace(tzinfo=UTC), path))
    return sorted(found)


def _lengths(database: SqlDatabase) -> dict[str, int]:
    return {name: database.length(name) for name in database.campaigns()}


def _continued_from(backup: Path, ledger: SqlDatabase) -> dict[str, int] | None:
    """The backup's lengths, unless it holds something that the ledger does not."""
    with suppress(StorageError), connect(backup, read_only=True) as old:
        lengths = _lengths(old)
        # The last page holds a seal, and that vouches for all before it.
        ends = [(name, max(length - PAGE, 0) + 1, min(length, PAGE)) for name, length in lengths.items()]
        if all(old.read(*end) == ledger.read(*end) for end in ends):
            return lengths
    return None
