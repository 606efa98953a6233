"""`Room`: one open campaign and the clients that follow it."""

import logging
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from woundledger import Campaign, RefusalError, Reply, StorageError, WoundLedgerError
from woundledger.toolkit import Follower, conform, not_started, read, refusal, rule_sets
from woundledger_bridge.server.messages import (
    Follow,
    GetReplay,
    Hello,
    Welcome,
    WriterNamed,
    encode,
    encode_update,
    internal_error,
)
from woundledger_bridge.server.release import RELEASE
from woundledger_bridge.server.window_queries import WINDOW_QUERIES

log = logging.getLogger(__name__)

_UNKNOWN_TO_CORE = ("unknown_command", "not_started")
_BEYOND_REPAIR = ("locked", "damaged")
"""The campaign has gone to another bridge, or is not what was read. Other faults of storage pass."""


class Client(Protocol):
    """Neither method waits, fails, or calls back into the room."""

    def push(self, frame: bytes) -> None: ...

    def send_away(self, reason: str) -> None: ...


class Room:
    """It is for one thread at a time."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.clients: list[Client] = []
        self.is_broken = False
        """What is in memory can no longer be trusted. The next hello opens the campaign afresh."""
        self.post: Callable[..., object] = operator.call
        """Calls a client's method. While a thread has the room, it leaves that to the event loop."""
        self._volunteers: list[Client] = []
        """Those that offer to write to Foundry, longest connected first. The first one does."""
        self._followers: dict[Client, Follower] = {}
        """What each lean client holds."""

    def join(self, client: Client, hello: Hello) -> None:
        self._refresh()
        campaign, seen = self.campaign, hello.seen
        continues = seen is None or campaign.checksum(seen.version) == seen.checksum
        # A world that belongs to another ledger writes nothing, and must not keep the role from one that can.
        volunteers = hello.writes and continues
        since = seen.version if seen and continues else None
        follower = Follower(campaign.journal, since) if hello.lean else None
        welcome = Welcome(
            campaign=campaign.uid,
            version=campaign.version,
            checksum=campaign.checksum() or "",
            ruleset=campaign.ruleset,
            rule_sets={name: rules.title for name, rules in rule_sets().items()},
            state=(follower or campaign).state(),
            players=(follower or campaign).players_view(),
            release=RELEASE,
            continues=continues,
            writer=volunteers and not self._volunteers,
            partial=follower.is_partial if follower else False,
            retired=follower.retired if follower else [],
        )
        self.post(client.push, encode(Reply(hello.id, True, welcome)))
        self.clients.append(client)
        if follower:
            self._followers[client] = follower
        if volunteers:
            self._volunteers.append(client)

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self._followers.pop(client, None)
        if client in self._volunteers:
            was_writer = client is self._volunteers[0]
            self._volunteers.remove(client)
            if was_writer and self._volunteers:
                self.post(self._volunteers[0].push, encode(WriterNamed(True)))

    def receive(self, client: Client, frame: bytes) -> GetReplay | None:
        """Answer a frame. A request for a replay is handed back instead: it is too slow to answer here."""
        if self.is_broken:
            return None
        since = self.campaign.version
        try:
            answer = self._answer(client, frame)
        except Exception:
            log.exception("A command failed in campaign %r.", self.campaign.name)
            answer = refusal(_id_in(frame), internal_error())
        if isinstance(answer, GetReplay):
            return answer
        if answer.error and answer.error.retry:
            log.error("Campaign %r: %s", self.campaign.name, answer.error.message)
        # By the version, not by the reply: a commit that seemed to fail can turn up with a later command.
        in_step = self.campaign.version == since or self._announce(since)
        self.post(client.push, encode(answer))
        if not in_step or (answer.error and answer.error.code in _BEYOND_REPAIR):
            self.break_up()
        return None

    def _refresh(self) -> None:
        """Another bridge may have served the campaign while the database was out of our reach."""
        since = self.campaign.version
        try:
            self.campaign.refresh()
        except StorageError as error:
            if error.code in _BEYOND_REPAIR or self.campaign.version != since:
                self.break_up()
            raise
        if self.campaign.version != since and not self._announce(since):
            self.break_up()
            raise internal_error()

    def _answer(self, client: Client, frame: bytes) -> Reply | GetReplay:
        reply = self.campaign.send(frame, lean=client in self._followers)
        # Only what the core does not know is read a second time, so a hit is decoded once.
        if reply.error is None or reply.error.code not in _UNKNOWN_TO_CORE:
            return reply
        try:
            match read(frame, [*filter(None, [self.campaign.journal.ruleset])]):
                case {"type": "hello"}:
                    raise RefusalError("already_greeted", "A connection says hello once. Open another.")
                case {"type": str(kind)} if kind in ("replay", *WINDOW_QUERIES) and not self.campaign.ruleset:
                    raise not_started()
                case {"type": str(kind)} as fields if kind in WINDOW_QUERIES:
                    query = conform(fields, WINDOW_QUERIES[kind], kind)
                    return Reply(query.id, True, query.answer(self.campaign.journal))
                case {"type": "replay"} as fields:
                    return conform(fields, GetReplay, "replay")
                case {"type": "follow"} as fields:
                    return self._follow(client, conform(fields, Follow, "follow"))
        except WoundLedgerError as error:
            return refusal(reply.id, error)
        return reply

    def _follow(self, client: Client, query: Follow) -> Reply:
        if follower := self._followers.get(client):
            update = follower.follow(query.combatants, self.campaign.checksum() or "")
            if update.combatants:
                self.post(client.push, encode(update))
        return Reply(query.id, True, {})

    def _announce(self, since: int) -> bool:
        try:
            checksum = self.campaign.checksum() or ""
            lean = {client: encode_update(each.update(checksum)) for client, each in self._followers.items()}
            whole = encode_update(self.campaign.update(since)) if len(lean) < len(self.clients) else b""
        except Exception:
            log.exception("An update failed in campaign %r.", self.campaign.name)
            return False
        for client in self.clients:
            self.post(client.push, lean.get(client, whole))
        self.campaign.journal.memo.clear()  # Or the next garbage collection would walk all these rows.
        return True

    def break_up(self, reason: str = "The campaign must be opened again.") -> None:
        self.is_broken = True
        self._volunteers.clear()
        for client in self.clients:
            self.post(client.send_away, reason)


def _id_in(frame: bytes) -> object:
    with suppress(WoundLedgerError):
        return read(frame).get("id")
    return None
