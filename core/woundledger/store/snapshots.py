"""Snapshots make opening fast. They hold nothing that the entries do not, so a doubtful one is ignored."""

from collections.abc import Iterator
from typing import Any, Generic

import msgspec

from woundledger.engine.checkpoints import Trail
from woundledger.engine.combatant import Combatant
from woundledger.engine.index import Index
from woundledger.engine.journal import Journal
from woundledger.engine.timeline import present, state_before
from woundledger.errors import DamageError
from woundledger.rules.catalog import rule_sets
from woundledger.rules.interface import Body
from woundledger.store.database import Database
from woundledger.store.stream import Stream

LAYOUT = b"snapshot 3 b3e0355c\n"
"""Snapshots with another are rebuilt. Raise the number when folding changes; a test gives the digest."""


class Snapshot(msgspec.Struct, Generic[Body], frozen=True):
    ruleset: str
    checksum: str
    bounds: list[int]
    index: Index
    trails: dict[str, list[Combatant[Body] | None]]


class _Label(msgspec.Struct):
    ruleset: str


def save(database: Database, campaign: str, stream: Stream, journal: Journal) -> None:
    present(journal)  # Folds everyone up to date, so that the next opening need not.
    trails = journal.checkpoints.thinned()
    snapshot = Snapshot(journal.rules().name, stream.head.checksum, stream.bounds, journal.index, trails)
    database.write_metadata(campaign, "snapshot", LAYOUT + msgspec.msgpack.encode(snapshot))


def load(database: Database, campaign: str) -> Snapshot[Any] | None:
    """None if there is none in this release's layout. Raises `DamageError` if a byte of it has changed."""
    stored = database.read_metadata(campaign, "snapshot")
    if not stored or not stored.startswith(LAYOUT):
        return None
    packed = memoryview(stored)[len(LAYOUT) :]
    try:
        body = rule_sets()[msgspec.msgpack.decode(packed, type=_Label).ruleset].body_type
        shape: Any = Snapshot.__class_getitem__(body)  # type: ignore[attr-defined]
        snapshot: Snapshot[Any] = msgspec.msgpack.decode(packed, type=shape)
    except (msgspec.DecodeError, KeyError):
        return None
    return snapshot


def restore(database: Database, campaign: str) -> tuple[Stream, Journal]:
    """The campaign as far as its snapshot goes. Without one that belongs to these rows, its beginning."""
    try:
        if snapshot := load(database, campaign):
            stream = Stream(database, campaign, snapshot.bounds)
            if stream.head.checksum == snapshot.checksum:
                return stream, Journal(rule_sets(), stream.entry, snapshot.index, snapshot.trails)
    except DamageError:
        pass
    return blank(database, campaign)


def blank(database: Database, campaign: str) -> tuple[Stream, Journal]:
    stream = Stream(database, campaign)
    return stream, Journal(rule_sets(), stream.entry)


def agrees(snapshot: Snapshot[Any], stream: Stream, journal: Journal) -> bool:
    """Whether it says what a journal says that was folded from the entries alone, to the same version."""
    indexed = (stream.head.checksum, stream.bounds, journal.index)
    return (snapshot.checksum, snapshot.bounds, snapshot.index) == indexed and all(
        all(_compare(journal, combatant, trail)) for combatant, trail in snapshot.trails.items()
    )


def _compare(journal: Journal, combatant: str, trail: Trail) -> Iterator[bool]:
    following = [*journal.index.actions.get(combatant, ()), journal.version + 1]
    yield combatant in journal.index.enrolments and len(trail) <= len(following)
    for state, number in zip(trail, following, strict=False):
        yield state is None or state == state_before(journal, combatant, number)
