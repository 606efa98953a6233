"""`Rooms`: opens a campaign for its first client, and closes it soon after its last."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from woundledger import Ledger, StorageError
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import BusyError, Hello
from woundledger_bridge.server.room import Client, Room

log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self._ledger = ledger
        self._limits = limits
        self._rooms: dict[str, Room] = {}
        self._idle: dict[str, asyncio.TimerHandle] = {}
        """When each room without clients closes, longest idle first."""
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_vacated = False

    async def join(self, client: Client, hello: Hello) -> Room:
        name = hello.campaign
        lock = self._locks.setdefault(name, asyncio.Lock())
        async with lock:
            if self._is_vacated:
                raise BusyError("restoring", "A backup is being restored. Try again in a moment.")
            if name not in self._rooms:
                # Opening can take seconds, which no other room should wait for.
                self._rooms[name] = Room(await asyncio.to_thread(self._ledger.campaign, name))
        room = self._rooms[name]
        if timer := self._idle.pop(name, None):
            timer.cancel()
        try:
            room.join(client, hello)
        finally:
            self.tidy(room)
        return room

    def leave(self, client: Client, room: Room) -> None:
        room.leave(client)
        self.tidy(room)

    def tidy(self, room: Room) -> None:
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
    async def vacated(self) -> AsyncIterator[Ledger]:
        """Send every client away, and let none in meanwhile, so that the ledger can be closed."""
        self._is_vacated = True
        try:
            for lock in list(self._locks.values()):
                async with lock:  # A campaign that is being opened gets that far first.
                    pass
            for name, room in list(self._rooms.items()):
                room.break_up("A backup is being restored.")
                self._close(name)
            yield self._ledger
        finally:
            self._is_vacated = False

    def _close(self, name: str) -> None:
        if timer := self._idle.pop(name, None):
            timer.cancel()
        del self._rooms[name]
        try:
            self._ledger.release(name)
        except StorageError as error:
            log.warning("%s", error)
