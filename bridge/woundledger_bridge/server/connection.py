"""One client's websocket, with guards against a client that stops reading.

The library bounds nothing that waits to be written, and its own pings would wait behind it for ever.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import Hello

PARTING_SECONDS = 2
"""How long a client gets to read its last frames."""


class Connection(ServerConnection):
    def __init__(
        self, limits: Limits, arrive: Callable[["Connection"], None], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.hello: Hello | None = None
        """The one that it was let in with."""
        self.key: str | None = None
        """The digest of its campaign's key, unless it showed the token."""
        self.is_dismissed = False
        """By us. What a client sent before it hung up by itself is still carried out."""
        self._limits = limits
        self._arrive = arrive
        self._largest_unread = 0
        self._stall: asyncio.TimerHandle | None = None
        self._parting: asyncio.Task[None] | None = None

    @property
    def origin(self) -> str | None:
        origins = self.request.headers.get_all("Origin") if self.request else []
        return " ".join(origins) if origins else None

    def push(self, frame: bytes) -> None:
        self._drop_if_behind()
        if not self.transport.is_closing():
            self._largest_unread = max(self._largest_unread, len(frame))
            broadcast((self,), frame, text=True)

    async def give_way(self) -> None:
        """Between two frames: let other clients have their turn, and this one read its replies."""
        await asyncio.sleep(0)
        if self._stall:
            with suppress(OSError):
                await self.drain()

    def send_away(self, reason: str, code: CloseCode = CloseCode.TRY_AGAIN_LATER) -> None:
        self.is_dismissed = True
        self._parting = self._parting or asyncio.create_task(self._part(code, reason))

    def drop(self) -> None:
        self.is_dismissed = True
        self.transport.abort()

    async def parted(self) -> None:
        if self._parting:
            await self._parting

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._arrive(self)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._stall:
            self._drop_if_behind()  # Answers to pings pile up too.

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(self._limits.stall_seconds, self.drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._end_stall()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._end_stall()

    def _end_stall(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._stall = None

    def _drop_if_behind(self) -> None:
        if not self._stall:
            self._largest_unread = 0
        elif self.transport.get_write_buffer_size() > self._limits.backlog_bytes + self._largest_unread:
            self.drop()

    async def _part(self, code: CloseCode, reason: str) -> None:
        try:
            async with asyncio.timeout(PARTING_SECONDS):
                await self.close(code, reason)
        except TimeoutError:
            self.drop()
