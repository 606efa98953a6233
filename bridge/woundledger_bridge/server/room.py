"""`Room`: one open campaign and the clients that follow it."""

import logging
from contextlib import suppress
from typing import Protocol

from woundledger import Campaign, RefusalError, Reply, StorageError, WoundLedgerError
from woundledger.toolkit import conform, not_started, read, refusal, rule_sets
from woundledger_bridge.server.messages import GetReplay, Hello, Welcome, WriterNamed, encode, internal_error

log = logging.getLogger(__name__)

_UNKNOWN_TO_CORE = ("unknown_command", "not_started")
_BEYOND_REPAIR = ("locked", "damaged")
"""The campaign has gone to another bridge, or is not what was read. Other faults of storage pass."""


class Client(Protocol):
    """Neither method waits, fails, or calls back into the room."""

    def push(self, frame: bytes) -> None: ...

    def send_away(self, reason: str) -> None: ...


class Room:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.clients: list[Client] = []
        self.is_broken = False
        """What is in memory can no longer be trusted. The next hello opens the campaign afresh."""
        self._volunteers: list[Client] = []
        """Those that offer to write to Foundry, longest connected first. The first one does."""

    def join(self, client: Client, hello: Hello) -> None:
        self._refresh()
        campaign, seen = self.campaign, hello.seen
        continues = seen is None or campaign.checksum(seen.version) == seen.checksum
        # A world that belongs to another ledger writes nothing, and must not keep the role from one that can.
        volunteers = hello.writes and continues
        welcome = Welcome(
            campaign=campaign.uid,
            version=campaign.version,
            checksum=campaign.checksum() or "",
            ruleset=campaign.ruleset,
            rule_sets={name: rules.title for name, rules in rule_sets().items()},
            state=campaign.state(),
            players=campaign.players_view(),
            continues=continues,
            writer=volunteers and not self._volunteers,
        )
        client.push(encode(Reply(hello.id, True, welcome)))
        self.clients.append(client)
        if volunteers:
            self._volunteers.append(client)

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        if client in self._volunteers:
            was_writer = client is self._volunteers[0]
            self._volunteers.remove(client)
            if was_writer and self._volunteers:
                self._volunteers[0].push(encode(WriterNamed(True)))

    def receive(self, client: Client, frame: bytes) -> GetReplay | None:
        """Answer a frame. A request for a replay is handed back instead: it is too slow to answer here."""
        if self.is_broken:
            return None
        since = self.campaign.version
        try:
            answer = self._answer(frame)
        except Exception:
            log.exception("A command failed in campaign %r.", self.campaign.name)
            answer = refusal(_id_in(frame), internal_error())
        if isinstance(answer, GetReplay):
            return answer
        if answer.error and answer.error.retry:
            log.error("Campaign %r: %s", self.campaign.name, answer.error.message)
        # By the version, not by the reply: a commit that seemed to fail can turn up with a later command.
        in_step = self.campaign.version == since or self._announce(since)
        client.push(encode(answer))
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

    def _answer(self, frame: bytes) -> Reply | GetReplay:
        reply = self.campaign.send(frame)
        # Only what the core does not know is read a second time, so a hit is decoded once.
        if reply.error is None or reply.error.code not in _UNKNOWN_TO_CORE:
            return reply
        try:
            match read(frame):
                case {"type": "hello"}:
                    raise RefusalError("already_greeted", "A connection says hello once. Open another.")
                case {"type": "replay"} as fields:
                    if self.campaign.ruleset is None:
                        raise not_started()
                    return conform(fields, GetReplay, "replay")
        except WoundLedgerError as error:
            return refusal(reply.id, error)
        return reply

    def _announce(self, since: int) -> bool:
        try:
            update = encode(self.campaign.update(since))
        except Exception:
            log.exception("An update failed in campaign %r.", self.campaign.name)
            return False
        for client in self.clients:
            client.push(update)
        return True

    def break_up(self, reason: str = "The campaign must be opened again.") -> None:
        self.is_broken = True
        self._volunteers.clear()
        for client in self.clients:
            client.send_away(reason)


def _id_in(frame: bytes) -> object:
    with suppress(WoundLedgerError):
        return read(frame).get("id")
    return None
