"""One websocket, as a client of a table."""

import asyncio

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from woundledger_bridge.server.limits import Limits

PARTING_SECONDS = 2
"""How long a client gets to read its last frames."""


class Link:
    def __init__(self, connection: ServerConnection, limits: Limits) -> None:
        self.connection = connection
        self.token = ""
        """The one that it was let in with."""
        self._limits = limits
        self._largest_unread = 0
        self._parting: asyncio.Task[None] | None = None

    @property
    def origin(self) -> str | None:
        request = self.connection.request
        origins = request.headers.get_all("Origin") if request else []
        return " ".join(origins) if origins else None

    @property
    def is_leaving(self) -> bool:
        return self._parting is not None or self.connection.transport.is_closing()

    async def receive(self) -> bytes:
        return await self.connection.recv(decode=False)

    def push(self, frame: bytes) -> None:
        """Nothing else bounds the buffer of a client that stops reading: even a ping would wait behind it."""
        transport = self.connection.transport
        if transport.is_closing():
            return
        if not (unread := transport.get_write_buffer_size()):
            self._largest_unread = 0
        elif unread > self._limits.backlog_bytes + self._largest_unread:
            transport.abort()
            return
        self._largest_unread = max(self._largest_unread, len(frame))
        broadcast((self.connection,), frame, text=True)

    async def give_way(self) -> None:
        """Between two frames: let other clients have their turn, and this one read its replies."""
        await asyncio.sleep(0)
        if self.connection.paused:
            try:
                async with asyncio.timeout(self._limits.stall_seconds):
                    await self.connection.drain()
            except OSError:  # The time-out is one, as is a connection that broke meanwhile.
                self.connection.transport.abort()

    def send_away(self, reason: str, code: CloseCode = CloseCode.TRY_AGAIN_LATER) -> None:
        self._parting = self._parting or asyncio.create_task(self._part(code, reason))

    async def parted(self) -> None:
        if self._parting:
            await self._parting

    async def _part(self, code: CloseCode, reason: str) -> None:
        try:
            async with asyncio.timeout(PARTING_SECONDS):
                await self.connection.close(code, reason)
        except TimeoutError:
            self.connection.transport.abort()
