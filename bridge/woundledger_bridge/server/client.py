"""The command line's way to a campaign that a running bridge holds."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync import client as websocket

from woundledger import RefusalError, Reply, StorageError, WoundLedgerError
from woundledger.ledger.parse import Sendable, read
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import PROTOCOL, Hello, encode, refusal
from woundledger_bridge.server.notes import Note, find_notes

PATIENCE_SECONDS = 120

_NOT_THIS_BRIDGE = ("wrong_token", "locked")

# The library would print a traceback beside our one line.
_unheard = logging.Logger("websockets.client", logging.CRITICAL)


class _Frame(msgspec.Struct):
    type: str


@contextmanager
def connect(db: str, campaign: str) -> Iterator[Callable[[Sendable], Reply]]:
    """Like `Campaign.send`, except that a result is plain JSON, and that a lost link raises."""
    for note in find_notes(db):
        with ExitStack() as stack:
            try:
                link = stack.enter_context(_dial(note))
            except (OSError, WebSocketException):
                continue
            hello = Hello(protocol=PROTOCOL, token=note.key, campaign=campaign)
            if (problem := _exchange(link, encode(hello)).error) is None:
                yield partial(_send, link)
                return
            if problem.code not in _NOT_THIS_BRIDGE:
                raise WoundLedgerError(problem.code, problem.message)
    raise StorageError(
        "locked",
        f"Another process is writing to campaign {campaign!r}, and it is no bridge that you run here. "
        "Try again when it has finished.",
    )


def _dial(note: Note) -> websocket.ClientConnection:
    # No limit on the queue: updates pile up while a person types, and pings must still be answered.
    return websocket.connect(
        f"ws://127.0.0.1:{note.port}/",
        proxy=None,
        compression=None,
        ping_interval=None,
        max_size=None,
        max_queue=None,
        logger=_unheard,
    )


def _send(link: websocket.ClientConnection, command: Sendable) -> Reply:
    try:
        fields = read(command)
    except RefusalError as error:
        return refusal(None, error)
    if len(frame := encode(fields)) > (largest := Limits().frame_bytes):
        too_large = RefusalError("too_large", f"The bridge takes commands of up to {largest:,} bytes.")
        return refusal(fields.get("id"), too_large)
    return _exchange(link, frame)


def _exchange(link: websocket.ClientConnection, frame: bytes) -> Reply:
    try:
        link.send(frame, text=True)
        while True:
            received = link.recv(PATIENCE_SECONDS, decode=False)
            if msgspec.json.decode(received, type=_Frame).type == "reply":
                return msgspec.json.decode(received, type=Reply)
    except (OSError, WebSocketException, msgspec.DecodeError):
        raise StorageError(
            "bridge_lost", "The bridge stopped answering. `woundledger log` shows what it recorded."
        ) from None
