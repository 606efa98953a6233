"""What the websocket adds to the core's commands, replies and updates."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from woundledger import State, Update, WoundLedgerError
from woundledger.toolkit import LeanUpdate, Name, Number, PictureSources, PlayersView, Query

PROTOCOL = 1
_ROWS_AT_ONCE = 100

Caption = Annotated[str, Meta(max_length=100)]

encode = msgspec.json.Encoder().encode


def encode_update(update: Update | LeanUpdate) -> bytes:
    """Many rows are encoded one at a time, since no other thread can run during a call to `encode`."""
    if len(update.rows) > _ROWS_AT_ONCE:
        return encode(replace(update, rows=[Raw(encode(row)) for row in update.rows]))
    return encode(update)


class Seen(Struct, frozen=True, forbid_unknown_fields=True):
    """The last point of the history that a client acted on."""

    version: Annotated[int, Meta(ge=0, le=2**53)]
    checksum: Annotated[str, Meta(max_length=256)]


class Hello(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, tag="hello"):
    """A client's first message."""

    id: Name | None = None
    protocol: int
    token: str
    campaign: Name
    seen: Seen | None = None
    writes: bool = False
    """Offers to be the one client that writes the state to Foundry."""
    lean: bool = False
    """Asks for only the creatures in play, and from then on only what changes."""
    release: Caption | None = None
    """The version of the module, for the bridge's page."""


class Welcome(Struct, frozen=True, kw_only=True):
    """The result of hello."""

    campaign: str | None
    """The unique id. None until the campaign has started, as is `ruleset`."""
    version: int
    checksum: str
    ruleset: str | None
    rule_sets: dict[str, str]
    """The title of each that a campaign can start with, by name."""
    state: State
    players: PlayersView
    release: str
    """The version of the bridge."""
    continues: bool
    """Whether this history passes through the point that the client has `seen`."""
    writer: bool
    partial: bool = False
    """For a lean client: the state leaves someone out."""
    retired: list[str] = []
    """For a lean client: those that have left since the point that it has `seen`."""


class Pair(Struct, frozen=True, kw_only=True, tag="pair"):
    """In place of hello: asks the GM for a key. Only a bridge with a page takes it."""

    id: Name | None = None
    protocol: int
    campaign: Name
    world: Caption = ""
    user: Caption = ""
    release: Caption | None = None


class PairCode(Struct, frozen=True):
    """The result of pair. The bridge's page shows the same code."""

    code: str


class Paired(Struct, frozen=True, tag="paired"):
    """The GM's answer, after which the connection closes."""

    key: str | None
    """None if the GM refused."""


class WriterNamed(Struct, frozen=True, tag="writer"):
    """The client that wrote to Foundry has left, and this one takes over."""

    writer: bool


class Follow(Query, frozen=True, kw_only=True, tag="follow"):
    """Brings creatures that are not in play into a lean client's state, by an update before the reply."""

    combatants: list[Name] | None = None
    """By default, everyone."""


class GetReplay(Query, frozen=True, kw_only=True, tag="replay"):
    encounter: Number | None = None
    """By default, the whole campaign."""
    for_players: bool = False


class ReplayPage(Struct, frozen=True):
    html: str
    pictures: PictureSources


class BusyError(WoundLedgerError):
    """The bridge is at one of its limits."""

    retry = True


def internal_error() -> WoundLedgerError:
    return WoundLedgerError("internal_error", "The bridge failed at this. Its log has the details to report.")
