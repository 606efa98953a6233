"""Each connection from its hello to its end."""

import asyncio
import logging
from contextlib import suppress
from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from woundledger import RefusalError, WoundLedgerError
from woundledger.ledger.parse import read
from woundledger.rules.values import Json
from woundledger_bridge.server.greeting import NotLetInError, read_hello
from woundledger_bridge.server.hall import Hall
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.link import Link
from woundledger_bridge.server.messages import BusyError, Hello, encode, internal_error, refusal
from woundledger_bridge.server.pairing import Pairing
from woundledger_bridge.server.replays import Replays
from woundledger_bridge.server.table import Table

log = logging.getLogger(__name__)


class Bridge:
    """Commands run on the event loop itself: a hop to a thread would cost as much as the commit."""

    def __init__(self, hall: Hall, replays: Replays, pairing: Pairing, limits: Limits) -> None:
        self._hall = hall
        self._replays = replays
        self._pairing = pairing
        self._limits = limits
        self._clients: set[Link] = set()
        self._strangers: dict[Link, None] = {}
        """Oldest first."""
        # A refused tab tries again every few seconds, and would fill the log.
        self._warn_once = lru_cache(maxsize=64)(lambda message: log.warning("Refused a client: %s", message))

    def arrive(self, link: Link) -> None:
        """At its first byte. The oldest stranger makes room, so that strangers cannot keep a GM out."""
        self._strangers[link] = None
        link.connection_lost_waiter.add_done_callback(lambda _: self._strangers.pop(link, None))
        if len(self._strangers) > self._limits.strangers:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.drop()

    async def attend(self, link: ServerConnection) -> None:
        assert isinstance(link, Link)
        try:
            with suppress(ConnectionClosed):
                if (hello := await self._greet(link)) and (table := await self._seat(link, hello)):
                    await self._play(link, table)
        except Exception:
            log.exception("A connection failed.")
            link.send_away("The bridge failed.", CloseCode.INTERNAL_ERROR)
        finally:
            self._clients.discard(link)
        await link.parted()

    def enforce_token(self) -> None:
        """Hang up on whoever came in with a token that has since been replaced."""
        stale = {
            token for token in {each.token for each in self._clients} if not self._pairing.accepts(token)
        }
        for link in self._clients:
            if link.token in stale:
                link.send_away("The token was replaced.", CloseCode.POLICY_VIOLATION)

    def hang_up(self) -> None:
        for stranger in list(self._strangers):
            stranger.drop()
        for link in self._clients:
            link.send_away("The bridge is stopping.", CloseCode.GOING_AWAY)

    async def _greet(self, link: Link) -> Hello | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._limits.hello_seconds):
                while not link.is_dismissed:
                    if hello := self._hear(link, await link.recv(decode=False)):
                        return hello
                    await link.give_way()
        link.send_away("No hello came in time.", CloseCode.POLICY_VIOLATION)
        return None

    def _hear(self, link: Link, frame: bytes) -> Hello | None:
        fields: Json = {}
        try:
            fields = read(frame)
            return read_hello(fields, link.origin, self._pairing)
        except NotLetInError as error:
            self._turn_away(link, fields.get("id"), error)
        except RefusalError as error:
            link.push(encode(refusal(fields.get("id"), error)))
        return None

    async def _seat(self, link: Link, hello: Hello) -> Table | None:
        try:
            if len(self._clients) >= (most := self._limits.clients):
                raise BusyError("too_many_connections", f"The bridge already has {most} clients.")
            link.token = hello.token
            self._clients.add(link)
            self._strangers.pop(link, None)
            return await self._hall.seat(link, hello)
        except WoundLedgerError as error:
            self._turn_away(link, hello.id, error)
        except Exception:
            log.exception("Campaign %r failed to open.", hello.campaign)
            self._turn_away(link, hello.id, internal_error())
        return None

    async def _play(self, link: Link, table: Table) -> None:
        try:
            while not link.is_dismissed:
                frame = await link.recv(decode=False)
                if link.is_dismissed:
                    break
                if query := table.receive(link, frame):
                    self._replays.order(link, table.campaign.name, query)
                if table.is_broken:
                    self._hall.tidy(table)
                await link.give_way()
        finally:
            self._replays.cancel(link)
            self._hall.unseat(link, table)

    def _turn_away(self, link: Link, hello_id: object, error: WoundLedgerError) -> None:
        self._warn_once(error.message)
        link.push(encode(refusal(hello_id, error)))
        for_good = isinstance(error, RefusalError)
        link.send_away(error.code, CloseCode.POLICY_VIOLATION if for_good else CloseCode.TRY_AGAIN_LATER)
