"""A websocket client, for the command line while a running bridge holds the campaign."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync import client as websocket

from woundledger import RefusalError, Reply, StorageError, WoundLedgerError
from woundledger.toolkit import Sendable, read, refusal
from woundledger_bridge.server.discovery import Contact, find_bridges
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import PROTOCOL, Hello, encode

PATIENCE_SECONDS = 120

_NOT_THIS_BRIDGE = ("wrong_token", "locked")

# The library would print a traceback beside our one line.
_unheard = logging.Logger("websockets.client", logging.CRITICAL)


class _Frame(msgspec.Struct):
    type: str


@contextmanager
def connect(db: str, campaign: str) -> Iterator[Callable[[Sendable], Reply]]:
    """Like `Campaign.send`, except that a result is plain JSON, and that a lost connection raises."""
    for contact in find_bridges(db):
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(dial(contact))
            except (OSError, WebSocketException):
                continue
            hello = Hello(protocol=PROTOCOL, token=contact.key, campaign=campaign)
            if (problem := _exchange(connection, encode(hello)).error) is None:
                yield partial(_send, connection)
                return
            if problem.code not in _NOT_THIS_BRIDGE:
                raise WoundLedgerError(problem.code, problem.message)
    raise StorageError(
        "locked",
        f"Another process is writing to campaign {campaign!r}, and it is no bridge that you run here. "
        "Try again when it has finished.",
    )


def dial(contact: Contact, path: str = "/") -> websocket.ClientConnection:
    # No limit on the queue: updates pile up while a person types, and pings must still be answered.
    return websocket.connect(
        f"ws://127.0.0.1:{contact.port}{path}",
        proxy=None,
        compression=None,
        ping_interval=None,
        max_size=None,
        max_queue=None,
        logger=_unheard,
    )


def _send(connection: websocket.ClientConnection, command: Sendable) -> Reply:
    try:
        fields = read(command)
    except RefusalError as error:
        return refusal(None, error)
    if len(frame := encode(fields)) > (largest := Limits().frame_bytes):
        too_large = RefusalError("too_large", f"The bridge takes commands of up to {largest:,} bytes.")
        return refusal(fields.get("id"), too_large)
    return _exchange(connection, frame)


def _exchange(connection: websocket.ClientConnection, frame: bytes) -> Reply:
    try:
        connection.send(frame, text=True)
        while True:
            received = connection.recv(PATIENCE_SECONDS, decode=False)
            if msgspec.json.decode(received, type=_Frame).type == "reply":
                return msgspec.json.decode(received, type=Reply)
    except (OSError, WebSocketException, msgspec.DecodeError):
        raise StorageError(
            "bridge_lost", "The bridge stopped answering. `woundledger log` shows what it recorded."
        ) from None
