"""The bridge's limits. Each is far above real play, and is stated in docs/protocol.md."""

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True):
    frame_bytes: int = 2**20
    hello_seconds: float = 10
    wrong_keys: int = 5
    """After this many within ten seconds, a key that the bridge did not issue waits before it is judged."""
    slowed_seconds: float = 1
    pair_seconds: float = 300
    """How long a request to pair waits for the GM, and counts towards the next two limits."""
    pair_requests: int = 10
    pair_requests_each: int = 4
    """From one origin."""
    pair_waiting: int = 3
    clients: int = 500
    strangers: int = 250
    """Connections that have not said hello. With `clients`, it fits the usual 1,024 open files."""
    backlog_bytes: int = 2**20
    """Unread by one client, not counting the largest message, which may be a whole replay."""
    stall_seconds: float = 30
    """How long a client may stay behind with its reading."""
    waiting_replays: int = 8
    replay_seconds: float = 300
    idle_campaigns: int = 8
    idle_seconds: float = 30
    """A campaign stays open this long after its last client, so that a reload finds it ready."""
