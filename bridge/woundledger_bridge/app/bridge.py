"""`AppBridge`: a bridge that also serves its page, and takes requests to pair."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from woundledger.toolkit import Json
from woundledger_bridge.app import browser, site
from woundledger_bridge.app.campaigns import Campaigns
from woundledger_bridge.app.control import Control
from woundledger_bridge.app.pair_requests import PairRequests
from woundledger_bridge.app.tasks import Tasks
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.connection import Connection
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import Hello
from woundledger_bridge.server.pairing import NotLetInError, Pairing
from woundledger_bridge.server.replays import Replays
from woundledger_bridge.server.rooms import Rooms

log = logging.getLogger(__name__)


class AppBridge(Bridge):
    def __init__(
        self,
        rooms: Rooms,
        replays: Replays,
        pairing: Pairing,
        limits: Limits,
        *,
        db: str,
        stop: Callable[[], None],
    ) -> None:
        super().__init__(rooms, replays, pairing, limits)
        self._requests = PairRequests(pairing.keys, limits)
        self._tasks = Tasks(self, pairing, self._requests, Campaigns(db, rooms), stop)
        self._pages: set[Connection] = set()

    def answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        path, port = request.path.partition("?")[0], connection.local_address[1]
        if not site.is_addressed_to_us(request, port):
            return connection.respond(HTTPStatus.FORBIDDEN, "Wound Ledger answers only to 127.0.0.1.\n")
        if path == site.CONTROL_PATH:
            is_foreign = site.is_from_another_site(request)
            return connection.respond(HTTPStatus.FORBIDDEN, "Not for other sites.\n") if is_foreign else None
        is_fetch = "Upgrade" not in request.headers and request.method in ("GET", "HEAD")
        if is_fetch and (file := site.file_at(path, port)):
            file.body = file.body if request.method == "GET" else b""
            return file
        return super().answer_http(connection, request)

    async def handle(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        if not connection.request or connection.request.path != site.CONTROL_PATH:
            return await super().handle(connection)
        try:
            with suppress(ConnectionClosed, TimeoutError):
                await self._serve_page(connection)
        except Exception:
            log.exception("The page's connection failed.")
        finally:
            self._pages.discard(connection)
        return await connection.parted()

    def hang_up(self) -> None:
        super().hang_up()
        for page in self._pages:
            page.send_away("The bridge is stopping.", CloseCode.GOING_AWAY)

    async def _serve_page(self, connection: Connection) -> None:
        """Its first frame is the key of this run. Neither the token nor a campaign's key will do."""
        async with asyncio.timeout(self._limits.hello_seconds):
            key = await connection.recv()
        if not isinstance(key, str) or not self._pairing.is_run_key(key):
            await self._slow_guessing()
            self._wrong_keys.add()
            return connection.send_away("wrong_key", CloseCode.POLICY_VIOLATION)
        self._strangers.pop(connection, None)
        self._pages.add(connection)
        if connection.origin:
            browser.tidy()
        return await Control(connection, self._tasks).run()

    async def _admit(self, connection: Connection, fields: Json) -> Hello | None:
        if fields.get("type") != "pair":
            return await super()._admit(connection, fields)
        if connection.origin is None:
            raise NotLetInError("origin_refused", "Only a web page can ask to pair. A script uses the token.")
        self._requests.add(connection, fields)
        return None

    def _hello_seconds(self, connection: Connection) -> float:
        return self._limits.pair_seconds if self._requests.has(connection) else self._limits.hello_seconds
