"""Putting a backup in a ledger's place, and keeping what was there."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from woundledger.errors import DamageError, RefusalError, StorageError
from woundledger.store.backups import back_up, store
from woundledger.store.files import dated_name, flush_folder, scratch_for
from woundledger.store.location import Location, connect, file_of
from woundledger.store.restore_lock import taking_over
from woundledger.store.scan import Progress, commits
from woundledger.store.sql import SqlDatabase
from woundledger.store.sqlite_errors import not_a_ledger
from woundledger.store.sqlite_file import index_of, is_stray_log, log_of


class Restored(NamedTuple):
    location: str
    entries: dict[str, int]
    """By campaign."""
    kept: Path | None
    """What was there before, as a ledger file. None if there was nothing."""


def restore(backup: Path, db: Location, progress: Progress | None = None) -> Restored:
    """All or nothing. Every entry of the backup is checked before the ledger is touched."""
    path = file_of(db)
    if path and path.exists() and not path.is_file():
        raise not_a_ledger(path)
    if path and path.exists() and backup.exists() and path.samefile(backup):
        raise RefusalError("same_file", f"{backup} is the ledger itself. Name a backup of it.")
    with scratch_for(path or Path.cwd() / "ledger.db") as copy:
        try:
            with connect(backup, read_only=True) as source:
                entries = back_up(source, copy, progress)
        except DamageError as error:
            message = f"{backup} is damaged: {error.how}. Nothing was changed. Try another backup."
            raise RefusalError("damaged_backup", message) from None
        if not entries:
            raise RefusalError("empty_backup", f"{backup} holds no campaign. Nothing was changed.")
        if path:
            with taking_over(path):
                return Restored(str(path), entries, _swap_files(copy, path))
        with connect(copy, read_only=True) as source, connect(db, read_only=False) as database:
            return Restored(database.location, entries, _swap_rows(source, database, progress))


def _swap_files(new: Path, path: Path) -> Path | None:
    """The old ledger is moved as it is, with its log: it may be too damaged to open."""
    kept = dated_name(path, "replaced")
    stray = dated_name(path, "stray") if is_stray_log(path) else kept
    with ExitStack() as undo:
        for old, aside in ((path, kept), (log_of(path), log_of(stray))):
            with suppress(FileNotFoundError):
                old.rename(aside)
                undo.callback(aside.rename, old)
        index_of(path).unlink(missing_ok=True)
        if kept.exists():
            new.chmod(kept.stat().st_mode | 0o600)  # A ledger that was private stays so.
        new.replace(path)
        undo.pop_all()
    flush_folder(path.parent)
    return kept if kept.exists() else None


def _swap_rows(source: SqlDatabase, database: SqlDatabase, progress: Progress | None) -> Path | None:
    """A database server's ledger is kept as a backup in the working folder."""
    old = database.campaigns()
    for name in {*old, *source.campaigns()}:
        database.claim(name)
    kept = dated_name(Path.cwd() / "ledger.db", "replaced") if old else None
    if kept:
        try:
            back_up(database, kept, progress)
        except DamageError as error:
            raise StorageError(
                "damaged",
                f"{database.location} cannot be kept, for {error.how}. Nothing was changed. "
                "Restore into an empty database.",
            ) from None
    with database.transaction():
        for name in old:
            database.erase(name)
        for name in source.campaigns():
            store(commits(source, name, progress=progress), database, name)
    return kept
