"""`Bridge`: handles each connection from its hello until it closes."""

import asyncio
import logging
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from woundledger import RefusalError, WoundLedgerError
from woundledger.toolkit import Json, read, refusal
from woundledger_bridge.server.connection import Connection
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import BusyError, Hello, encode, internal_error
from woundledger_bridge.server.pairing import NotLetInError, Pairing
from woundledger_bridge.server.replays import Replays
from woundledger_bridge.server.room import Room
from woundledger_bridge.server.rooms import Rooms
from woundledger_bridge.server.tally import Tally

log = logging.getLogger(__name__)


class Bridge:
    def __init__(self, rooms: Rooms, replays: Replays, pairing: Pairing, limits: Limits) -> None:
        self._rooms = rooms
        self._replays = replays
        self._pairing = pairing
        self._limits = limits
        self.clients: set[Connection] = set()
        self._strangers: dict[Connection, None] = {}
        """Oldest first."""
        self._wrong_keys = Tally(limits.wrong_keys, seconds=10)
        # A refused tab tries again every few seconds, and would fill the log.
        self._warn_once = lru_cache(maxsize=64)(lambda message: log.warning("Refused a client: %s", message))

    def arrive(self, connection: Connection) -> None:
        """At its first byte. The oldest stranger makes room, so that strangers cannot keep a GM out."""
        self._strangers[connection] = None
        connection.connection_lost_waiter.add_done_callback(lambda _: self._strangers.pop(connection, None))
        if len(self._strangers) > self._limits.strangers:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.drop()

    def answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the request become a websocket."""
        match request.path.partition("?")[0]:
            case "/" if "Upgrade" in request.headers:
                return None
            case "/":
                status = HTTPStatus.UPGRADE_REQUIRED
                words = "This is Wound Ledger's bridge. Pair it in Foundry."
            case "/health" if request.method in ("GET", "HEAD"):
                status, words = HTTPStatus.OK, "OK"
            case _:
                status, words = HTTPStatus.NOT_FOUND, "Not found."
        response = connection.respond(status, f"{words}\n")
        if request.method == "HEAD":
            response.body = b""
        return response

    async def handle(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        try:
            with suppress(ConnectionClosed):
                if (hello := await self._greet(connection)) and (room := await self._join(connection, hello)):
                    await self._play(connection, room)
        except Exception:
            log.exception("A connection failed.")
            connection.send_away("The bridge failed.", CloseCode.INTERNAL_ERROR)
        finally:
            self.clients.discard(connection)
        await connection.parted()

    def enforce_token(self) -> None:
        """Hang up on whoever came in with a token that has since been replaced, or a key that was revoked."""
        tokens = {each.hello.token for each in self.clients if each.hello}
        stale = {token for token in tokens if not self._pairing.accepts(token)}
        for connection in self.clients:
            if connection.hello and connection.hello.token in stale:
                connection.send_away("The token was replaced.", CloseCode.POLICY_VIOLATION)

    def hang_up(self) -> None:
        for stranger in list(self._strangers):
            stranger.drop()
        for connection in self.clients:
            connection.send_away("The bridge is stopping.", CloseCode.GOING_AWAY)

    async def _greet(self, connection: Connection) -> Hello | None:
        began = connection.loop.time()
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as patience:
                while not connection.is_dismissed:
                    patience.reschedule(began + self._hello_seconds(connection))
                    if hello := await self._hear(connection, await connection.recv(decode=False)):
                        return hello
                    await connection.give_way()
        connection.send_away("No hello came in time.", CloseCode.POLICY_VIOLATION)
        return None

    def _hello_seconds(self, connection: Connection) -> float:
        return self._limits.hello_seconds

    async def _hear(self, connection: Connection, frame: bytes) -> Hello | None:
        fields: Json = {}
        try:
            fields = read(frame)
            return await self._admit(connection, fields)
        except NotLetInError as error:
            if error.code == "wrong_token":
                self._wrong_keys.add()
            self._turn_away(connection, fields.get("id"), error)
        except RefusalError as error:
            connection.push(encode(refusal(fields.get("id"), error)))
        return None

    async def _admit(self, connection: Connection, fields: Json) -> Hello | None:
        if not self._pairing.has_issued(fields.get("token")):
            await self._slow_guessing()
        return None if connection.is_dismissed else self._pairing.admit(fields, connection.origin)

    async def _slow_guessing(self) -> None:
        """Before a key is judged, or a guesser would learn from the silence and need not wait."""
        if self._wrong_keys.is_full:
            await asyncio.sleep(self._limits.slowed_seconds)

    async def _join(self, connection: Connection, hello: Hello) -> Room | None:
        try:
            if len(self.clients) >= (most := self._limits.clients):
                raise BusyError("too_many_connections", f"The bridge already has {most} clients.")
            key = self._pairing.keys.find(hello.token)
            connection.hello, connection.key = hello, key.digest if key else None
            self.clients.add(connection)
            self._strangers.pop(connection, None)
            return await self._rooms.join(connection, hello)
        except WoundLedgerError as error:
            self._turn_away(connection, hello.id, error)
        except Exception:
            log.exception("Campaign %r failed to open.", hello.campaign)
            self._turn_away(connection, hello.id, internal_error())
        return None

    async def _play(self, connection: Connection, room: Room) -> None:
        turn = self._rooms.turn(room.campaign.name)
        try:
            while not connection.is_dismissed:
                frame = await connection.recv(decode=False)
                async with turn:
                    if connection.is_dismissed:
                        break
                    if query := await self._rooms.receive(connection, room, frame):
                        self._replays.order(connection, room.campaign.name, query)
                await connection.give_way()
        finally:
            self._replays.cancel(connection)
            await self._rooms.leave(connection, room)

    def _turn_away(self, connection: Connection, hello_id: object, error: WoundLedgerError) -> None:
        self._warn_once(error.message)
        connection.push(encode(refusal(hello_id, error)))
        code = CloseCode.POLICY_VIOLATION if isinstance(error, RefusalError) else CloseCode.TRY_AGAIN_LATER
        connection.send_away(error.code, code)
