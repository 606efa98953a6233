"""Snapshots make opening fast. They hold nothing that the entries do not, so a doubtful one is ignored."""

from hashlib import sha256
from typing import Any, Generic

import msgspec

from woundledger.errors import StorageError
from woundledger.ledger.combatant import Combatant
from woundledger.ledger.index import Index
from woundledger.ledger.journal import Journal
from woundledger.ledger.timeline import present
from woundledger.rules.catalog import RULE_SETS
from woundledger.rules.interface import Body
from woundledger.store.database import Database
from woundledger.store.stream import Stream

LAYOUT = b"snapshot 1"
"""Change it with `Index`, `Combatant` or a body. It is no stored format: old snapshots are just rebuilt."""


class Snapshot(msgspec.Struct, frozen=True):
    ruleset: str
    checksum: str
    bounds: list[int]
    index: Index
    trails: msgspec.Raw


class _Trails(msgspec.Struct, Generic[Body], frozen=True):
    by_combatant: dict[str, list[Combatant[Body] | None]]


def save(database: Database, campaign: str, stream: Stream, journal: Journal) -> None:
    present(journal)  # Folds everyone up to date, so that the next opening need not.
    trails = msgspec.Raw(msgspec.msgpack.encode(_Trails(journal.checkpoints.thinned())))
    snapshot = Snapshot(
        journal.rules().name, stream.checksum(stream.version), stream.bounds, journal.index, trails
    )
    packed = msgspec.msgpack.encode(snapshot)
    database.write_snapshot(campaign, _fingerprint(packed) + packed)


def restore(database: Database, campaign: str) -> tuple[Stream, Journal] | None:
    stored = database.read_snapshot(campaign) or b""
    fingerprint, packed = stored[:32], stored[32:]
    if fingerprint != _fingerprint(packed):
        return None
    try:
        snapshot = msgspec.msgpack.decode(packed, type=Snapshot)
        shape: Any = _Trails.__class_getitem__(RULE_SETS[snapshot.ruleset].body_type)  # type: ignore[attr-defined]
        trails = msgspec.msgpack.decode(snapshot.trails, type=shape).by_combatant
        stream = Stream(database, campaign, snapshot.bounds)
        if stream.checksum(stream.version) != snapshot.checksum:
            return None
    except (msgspec.DecodeError, StorageError):
        return None
    return stream, Journal(RULE_SETS, stream.entry, snapshot.index, trails)


def _fingerprint(packed: bytes) -> bytes:
    return sha256(LAYOUT + packed).digest()
