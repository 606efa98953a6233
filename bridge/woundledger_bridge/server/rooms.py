"""`Rooms`: opens and closes campaigns as clients come and go, and has the clients of each take turns."""

import asyncio
import logging
import operator
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from woundledger import Ledger, StorageError
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.long_work import in_thread, is_brief
from woundledger_bridge.server.messages import BusyError, GetReplay, Hello
from woundledger_bridge.server.room import Client, Room

log = logging.getLogger(__name__)

T = TypeVar("T")


class Rooms:
    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self._ledger = ledger
        self._limits = limits
        self._rooms: dict[str, Room] = {}
        self._idle: dict[str, asyncio.TimerHandle] = {}
        """When each room without clients closes, longest idle first."""
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._vacated_for = ""

    def turn(self, name: str) -> asyncio.Lock:
        """Whoever holds it has the campaign to itself. Those who wait get it in the order that they came."""
        return self._locks.setdefault(name, asyncio.Lock())

    async def join(self, client: Client, hello: Hello) -> Room:
        name = hello.campaign
        async with self.turn(name):
            if self._vacated_for:
                raise BusyError("restoring", f"{self._vacated_for} Try again in a moment.")
            if name not in self._rooms:
                # Opening can take seconds, which no other room should wait for.
                self._rooms[name] = Room(await in_thread(partial(self._ledger.campaign, name)))
            room = self._rooms[name]
            if timer := self._idle.pop(name, None):
                timer.cancel()
            try:
                await _lend(room, partial(room.join, client, hello))
            finally:
                self._tidy(room)
        return room

    async def receive(self, client: Client, room: Room, frame: bytes) -> GetReplay | None:
        """`Room.receive`, for a caller who holds the room's `turn`."""
        if is_brief(frame):  # The hop to a thread and back would be a good part of what a hit costs.
            query = room.receive(client, frame)
        else:
            query = await _lend(room, partial(room.receive, client, frame))
        self._tidy(room)
        return query

    async def leave(self, client: Client, room: Room) -> None:
        async with self.turn(room.campaign.name):
            room.leave(client)
            self._tidy(room)

    async def settle(self) -> None:
        """Wait for all that is under way or waiting now. Play goes on meanwhile."""
        for lock in list(self._locks.values()):
            async with lock:
                pass

    def _tidy(self, room: Room) -> None:
        """Close a room that is broken, now, and one that is empty, soon."""
        name = room.campaign.name
        if self._rooms.get(name) is not room:
            return
        if room.is_broken:
            self._close(name)
        elif not room.clients:
            loop = asyncio.get_running_loop()
            self._idle[name] = loop.call_later(self._limits.idle_seconds, self._close, name)
            if len(self._idle) > self._limits.idle_campaigns:
                self._close(next(iter(self._idle)))

    @asynccontextmanager
    async def vacated(self, reason: str = "A backup is being restored.") -> AsyncIterator[Ledger]:
        """Send every client away, and let none in meanwhile, so that the ledger can be closed."""
        self._vacated_for = reason
        try:
            await self.settle()
            for name, room in list(self._rooms.items()):
                async with self.turn(name):  # A correction may have begun while another was waited for.
                    room.break_up(reason)
                    self._tidy(room)
            yield self._ledger
        finally:
            self._vacated_for = ""

    def _close(self, name: str) -> None:
        if timer := self._idle.pop(name, None):
            timer.cancel()
        del self._rooms[name]
        try:
            self._ledger.release(name)
        except StorageError as error:
            log.warning("%s", error)


async def _lend(room: Room, work: Callable[[], T]) -> T:
    """Let a thread have the room."""
    room.post = asyncio.get_running_loop().call_soon_threadsafe
    try:
        return await in_thread(work)
    finally:
        room.post = operator.call
