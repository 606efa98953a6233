"""An entry as stored rows: one row an event, the first sealed with a checksum chained to the entry before."""

from collections.abc import Sequence
from functools import cache, reduce
from hashlib import sha256
from operator import or_
from typing import Annotated, Any, NamedTuple

import msgspec

from woundledger.engine.events import (
    FORMAT,
    LEDGER_EVENTS,
    LEDGER_FACTS,
    BatchRecorded,
    CommandRecorded,
    Entry,
    OutcomeRevised,
)
from woundledger.errors import DamageError, StorageError, invalid
from woundledger.rules.catalog import rule_sets

GENESIS = ""
"""The checksum before the first entry."""


class StoredRow(NamedTuple):
    topic: str
    """The event's tag: a stored name that no renaming of modules or classes touches."""
    state: bytes


class Seal(msgspec.Struct, frozen=True):
    """The header is kept as raw bytes, so that checking it never depends on how a release would encode it."""

    checksum: str
    events: Annotated[int, msgspec.Meta(ge=0)]
    """How many rows of this entry follow."""
    header: msgspec.Raw


class Sealed(NamedTuple):
    """An entry as bytes that match their checksum."""

    number: int
    checksum: str
    events: Sequence[StoredRow]
    """The header first."""

    def rows(self) -> list[StoredRow]:
        header, *others = self.events
        sealed = Seal(self.checksum, len(others), msgspec.Raw(header.state))
        return [StoredRow(header.topic, _encode(sealed)), *others]

    def reach(self) -> int:
        """The number of the last entry that was committed with it: a batch is followed by its members."""
        last = self.events[-1]
        if last.topic != BatchRecorded.__struct_config__.tag:
            return self.number
        return max(self.number, *_decode(_event_decoder().decode, last).members)

    def entry(self) -> Entry:
        header, *others = self.events
        recorded: CommandRecorded = _decode(_decode_header, header)
        if recorded.format > FORMAT:
            raise _newer(f"format {recorded.format}")
        return Entry(recorded, [_decode(_event_decoder().decode, row) for row in others])


_encode = msgspec.json.Encoder().encode
_decode_seal = msgspec.json.Decoder(Seal).decode
_decode_header = msgspec.json.Decoder(CommandRecorded).decode


@cache
def _event_decoder() -> msgspec.json.Decoder[Any]:
    fact: Any = reduce(
        or_, (*LEDGER_FACTS, *(each for rules in rule_sets().values() for each in rules.facts))
    )
    return msgspec.json.Decoder(reduce(or_, (*LEDGER_EVENTS, OutcomeRevised[fact], fact)))


def seal(entry: Entry, previous: str) -> Sealed:
    events = [
        StoredRow(str(event.__struct_config__.tag), _encode(event)) for event in (entry.header, *entry.events)
    ]
    # Structs are checked only when decoded, and one unreadable row would spoil the campaign for good.
    try:
        _decode_header(events[0].state)
        for event in events[1:]:
            _event_decoder().decode(event.state)
    except msgspec.DecodeError as error:
        raise invalid(f"The outcome of this command cannot be stored: {error}.") from None
    return Sealed(entry.number, chain(previous, events), events)


def seal_of(row: StoredRow, number: int) -> Seal:
    try:
        return _decode_seal(row.state)
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError):
        raise DamageError(f"entry #{number} does not begin as it should") from None


def unseal(rows: Sequence[StoredRow], number: int, previous: str) -> Sealed:
    """Refuses rows that are not exactly those that were sealed."""
    found = seal_of(rows[0], number)
    events = [StoredRow(rows[0].topic, bytes(found.header)), *rows[1:]]
    try:
        if chain(previous, events) == found.checksum:
            return Sealed(number, found.checksum, events)
    except (TypeError, AttributeError):
        pass  # SQLite lets a column hold any type, and a changed byte can change it.
    raise DamageError(f"entry #{number} does not match its checksum")


def chain(previous: str, events: Sequence[StoredRow]) -> str:
    lines = [previous.encode(), *[b"%s %s" % (topic.encode(), state) for topic, state in events]]
    return sha256(b"\n".join(lines)).hexdigest()[:32]


def _decode(decoder: Any, row: StoredRow) -> Any:
    try:
        return decoder(row.state)
    except msgspec.DecodeError as error:
        raise _newer(str(error)) from None


def _newer(sign: str) -> StorageError:
    return StorageError("newer_format", f"A newer Wound Ledger wrote this campaign: upgrade. ({sign})")
