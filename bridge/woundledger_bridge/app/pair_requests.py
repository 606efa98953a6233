"""`PairRequests`: the Foundry tabs that wait for the GM to allow them, and the limits on how many may ask."""

import logging
import secrets
from typing import NamedTuple

from websockets.frames import CloseCode

from woundledger import RefusalError, Reply
from woundledger.toolkit import Json, conform
from woundledger_bridge.server.connection import Connection
from woundledger_bridge.server.keys import Keys
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import Pair, PairCode, Paired, encode
from woundledger_bridge.server.pairing import NotLetInError, require_page, require_protocol
from woundledger_bridge.server.tally import Tally

log = logging.getLogger(__name__)

_PAUSED = "Too many requests to pair were made. On Wound Ledger's page, click “Take requests again”."
_REFUSED = "This address was refused. On Wound Ledger's page, click “Take requests again”."


class Waiting(NamedTuple):
    id: str
    """Never used twice, so that a click cannot allow a request that has taken another's place."""
    code: str
    origin: str
    asked: Pair


class PairRequests:
    def __init__(self, keys: Keys, limits: Limits) -> None:
        self._keys = keys
        self._limits = limits
        self._waiting: dict[Connection, Waiting] = {}
        self._lately = Tally(limits.pair_requests, limits.pair_seconds)
        self._lately_from: dict[str, Tally] = {}
        self._refused: set[str] = set()
        self.has_turned_away = False

    @property
    def waiting(self) -> list[Waiting]:
        return [each for connection, each in self._waiting.items() if not connection.is_dismissed]

    def has(self, connection: Connection) -> bool:
        return connection in self._waiting

    def add(self, connection: Connection, fields: Json) -> None:
        require_protocol(fields)
        asked, origin = conform(fields, Pair, "request to pair"), require_page(connection.origin or "")
        self._count(origin)
        code = f"{secrets.randbelow(10_000):04}"
        self._waiting[connection] = Waiting(secrets.token_hex(8), code, origin, asked)
        connection.connection_lost_waiter.add_done_callback(lambda _: self._waiting.pop(connection, None))
        connection.push(encode(Reply(asked.id, True, PairCode(code))))

    def answer(self, request: str, *, allow: bool) -> None:
        connection = next((each for each in self._waiting if self._waiting[each].id == request), None)
        if not connection or connection.is_dismissed:
            raise RefusalError("no_request", "That request was withdrawn. Ask again in Foundry.")
        _, _, origin, asked = self._waiting[connection]
        if allow:
            key = self._keys.issue(asked.campaign, origin, asked.world, asked.user)
            self._lately_from.pop(origin, None)
            self._lately.clear()
            log.info("Paired campaign %r with %s.", asked.campaign, origin)
        else:
            key = None
            self._refused.add(origin)
            self.has_turned_away = True
        connection.push(encode(Paired(key)))
        connection.send_away("The request was answered.", CloseCode.NORMAL_CLOSURE)

    def reopen(self) -> None:
        self._lately.clear()
        self._lately_from.clear()
        self._refused.clear()
        self.has_turned_away = False

    def _count(self, origin: str) -> None:
        limits, waiting = self._limits, self.waiting
        if any(each.origin == origin for each in waiting):
            raise NotLetInError(
                "busy", "Another tab at this address is asking already. Answer that one first."
            )
        own = self._lately_from.get(origin) or Tally(limits.pair_requests_each, limits.pair_seconds)
        if origin in self._refused or own.is_full or self._lately.is_full:
            self.has_turned_away = True
            raise NotLetInError("pairing_paused", _REFUSED if origin in self._refused else _PAUSED)
        if len(waiting) >= limits.pair_waiting:
            raise NotLetInError(
                "busy", "Other requests are waiting on Wound Ledger's page. Answer those first."
            )
        self._lately_from[origin] = own
        own.add()
        self._lately.add()
