"""Checks a client's hello: its token, its protocol version and its origin."""

from typing import Protocol

from woundledger import RefusalError
from woundledger.toolkit import Json, conform
from woundledger_bridge.server.messages import PROTOCOL, Hello


class NotLetInError(RefusalError):
    """The connection closes after this refusal."""


class Gate(Protocol):
    def accepts(self, token: str) -> bool: ...

    def pair(self, origin: str) -> None:
        """Let a page that has shown the token in, or raise `NotLetInError`."""


def read_hello(fields: Json, origin: str | None, gate: Gate) -> Hello:
    """The token is judged first, so that a stranger learns nothing and leaves nothing behind."""
    if fields.get("type") != "hello":
        raise RefusalError("hello_required", 'The first message is "hello", with the token.')
    token = fields.get("token")
    if not isinstance(token, str) or not gate.accepts(token):
        raise NotLetInError("wrong_token", "Wrong token. `woundledger token` prints the pairing string.")
    # Before the other fields, which another version of the protocol may name otherwise.
    if fields.get("protocol", PROTOCOL) != PROTOCOL:
        raise NotLetInError(
            "unsupported_protocol",
            f"This bridge speaks protocol {PROTOCOL}. Use a module and a bridge of the same release.",
        )
    hello = conform(fields, Hello, "hello")
    if origin is not None:
        gate.pair(origin)
    return hello
