"""A journal, kept in step with its rows in a database."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.timeline import present
from woundledger.errors import StorageError
from woundledger.store import snapshots
from woundledger.store.database import Database
from woundledger.store.scan import Progress, save_head, saved_head
from woundledger.store.stream import Stream

SAVE_EVERY = 250
"""Entries between two saves of the head, and at least between two snapshots."""


class StoredJournal:
    def __init__(self, database: Database, campaign: str, *, read_only: bool) -> None:
        self.read_only = read_only
        self.in_doubt = False
        """A write did not end well, so the database may have entries that the journal lacks."""
        self._database = database
        self._campaign = campaign
        self._claim()
        try:
            self.stream, self.journal = snapshots.restore(database, campaign)
            self._snapshot_version = self.journal.version
            self._saved_version = saved_head(database, campaign).version
            self._load_new()
        except BaseException:
            database.release(campaign)
            raise
        self.save_when_due()

    def commit(self, draft: Iterable[Entry]) -> None:
        """Store the journal's draft, and keep it."""
        self.in_doubt = True
        self.stream.append(draft)
        self.journal.keep()
        self.in_doubt = False

    def catch_up(self) -> None:
        # The claim comes first: while it is ours, no write of another, or of a lost session, is under way.
        self._claim()
        self._load_new()
        self.in_doubt = False

    def save_when_due(self) -> None:
        # Further apart as the campaign grows, since each costs as much as its index is large.
        apart = max(SAVE_EVERY, self.journal.version // 50)
        self._save(head_after=SAVE_EVERY if self._saved_version else 1, snapshot_after=apart)

    def close(self) -> None:
        self._save(head_after=1, snapshot_after=SAVE_EVERY)
        self.read_only = True
        self._database.release(self._campaign)

    def _claim(self) -> None:
        if not self.read_only:
            self._database.claim(self._campaign)

    def _save(self, *, head_after: int, snapshot_after: int) -> None:
        """Each of the two, if it is that many entries old."""
        if self.read_only or self.in_doubt:
            return
        version = self.journal.version
        if version - self._saved_version >= head_after:
            self._saved_version = version
            with suppress(StorageError):  # An older head is still true.
                save_head(self._database, self._campaign, self.stream.head)
        if version - self._snapshot_version >= snapshot_after:
            self._snapshot_version = version
            with suppress(StorageError):  # Without it, the next opening is only slower.
                snapshots.save(self._database, self._campaign, self.stream, self.journal)

    def _load_new(self) -> None:
        for _ in fold(self.stream, self.journal):
            pass


def fold(stream: Stream, journal: Journal, progress: Progress | None = None) -> Iterator[Entry]:
    """Bring a journal up to date, one commit a step. Yields the last entry of each."""
    for commit in stream.catch_up(progress):
        for entry in commit:
            journal.load(entry)
        if any(entry.number % 256 == 0 for entry in commit):
            present(journal)  # Fold while the entries are still in memory.
        yield commit[-1]
