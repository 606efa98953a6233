"""An entry as stored rows: one row an event, the first sealed with a checksum chained to the entry before."""

from collections.abc import Sequence
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any, NamedTuple

import msgspec

from woundledger.errors import StorageError
from woundledger.ledger.events import LEDGER_EVENTS, LEDGER_FACTS, CommandRecorded, Entry, OutcomeRevised
from woundledger.rules.catalog import RULE_SETS
from woundledger.rules.facts import Event

GENESIS = ""
"""The checksum before the first entry."""


class StoredRow(NamedTuple):
    topic: str
    """The event's tag: a stored name that no renaming of modules or classes touches."""
    state: bytes


class Seal(msgspec.Struct, frozen=True):
    """The header is kept as raw bytes, so that checking it never depends on how a release would encode it."""

    checksum: str
    events: int
    """How many rows of this entry follow."""
    header: msgspec.Raw


_FACT: Any = reduce(or_, (*LEDGER_FACTS, *(fact for rules in RULE_SETS.values() for fact in rules.facts)))
_encode = msgspec.json.Encoder().encode
_decode_seal = msgspec.json.Decoder(Seal).decode
_decode_header = msgspec.json.Decoder(CommandRecorded).decode
_decode_event = msgspec.json.Decoder(reduce(or_, (*LEDGER_EVENTS, OutcomeRevised[_FACT], _FACT))).decode


def to_rows(entry: Entry, previous: str) -> tuple[list[StoredRow], str]:
    """The rows, and their checksum."""
    header = _row(entry.header)
    events = [_row(event) for event in entry.events]
    checksum = chain(previous, [header, *events])
    return [
        StoredRow(header.topic, _encode(Seal(checksum, len(events), msgspec.Raw(header.state)))),
        *events,
    ], checksum


def seal_of(row: StoredRow) -> Seal:
    try:
        return _decode_seal(row.state)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise damaged(f"an entry does not begin as it should ({error})") from None


def from_rows(rows: Sequence[StoredRow], previous: str) -> tuple[Entry, str]:
    """The entry, and its checksum. Refuses rows that are not exactly those that were sealed."""
    seal = seal_of(rows[0])
    if chain(previous, [StoredRow(rows[0].topic, bytes(seal.header)), *rows[1:]]) != seal.checksum:
        raise damaged("an entry does not match its checksum")
    try:
        return Entry(
            _decode_header(seal.header), [_decode_event(row.state) for row in rows[1:]]
        ), seal.checksum
    except msgspec.DecodeError as error:
        raise StorageError("newer_format", f"A newer release wrote this ledger: upgrade. ({error})") from None


def chain(previous: str, rows: Sequence[StoredRow]) -> str:
    lines = [previous.encode(), *(b"%s %s" % (row.topic.encode(), row.state) for row in rows)]
    return sha256(b"\n".join(lines)).hexdigest()[:32]


def damaged(how: str) -> StorageError:
    return StorageError("damaged", f"The ledger is damaged: {how}. Run `woundledger verify`.")


def _row(event: Event) -> StoredRow:
    state = _encode(event)
    # Structs are checked only when decoded, and one unreadable row would spoil the campaign for good.
    (_decode_header if isinstance(event, CommandRecorded) else _decode_event)(state)
    return StoredRow(str(event.__struct_config__.tag), state)
