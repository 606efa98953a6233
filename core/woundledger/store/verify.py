"""Checking a campaign from its first entry, trusting no snapshot."""

from typing import Any

from msgspec import Struct

from woundledger.engine.events import CommandRecorded
from woundledger.engine.timeline import present
from woundledger.errors import DamageError
from woundledger.store import snapshots
from woundledger.store.database import Database
from woundledger.store.scan import Progress
from woundledger.store.stored_journal import fold


class Verdict(Struct):
    campaign: str
    last_good: CommandRecorded | None = None
    damage: str | None = None
    """What is wrong with the entries after `last_good`."""
    flaw: str | None = None
    """What is wrong with the metadata, which hold nothing that the entries do not."""


def verify(database: Database, campaign: str, progress: Progress | None = None) -> Verdict:
    verdict = Verdict(campaign)
    snapshot: snapshots.Snapshot[Any] | None = None
    try:
        snapshot = snapshots.load(database, campaign)
        database.read_metadata(campaign, "head")
    except DamageError as error:
        verdict.flaw = error.how
    stream, journal = snapshots.blank(database, campaign)
    try:
        for entry in fold(stream, journal, progress):
            verdict.last_good = entry.header
            if snapshot and entry.number == snapshot.index.version:
                snapshot = None if snapshots.agrees(snapshot, stream, journal) else snapshot
        present(journal)
    except DamageError as error:
        verdict.damage = error.how
        return verdict
    if snapshot:
        verdict.flaw = "its snapshot disagrees with its entries"
    return verdict
