"""The campaigns that are open: those with clients, and a few that had some a moment ago."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from woundledger import Ledger, StorageError
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import BusyError, Hello
from woundledger_bridge.server.table import Client, Table

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self._ledger = ledger
        self._limits = limits
        self._tables: dict[str, Table] = {}
        self._idle: dict[str, asyncio.TimerHandle] = {}
        """When each table without clients closes, longest idle first."""
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_vacated = False

    async def seat(self, client: Client, hello: Hello) -> Table:
        name = hello.campaign
        door = self._doors.setdefault(name, asyncio.Lock())
        async with door:
            if self._is_vacated:
                raise BusyError("restoring", "A backup is being restored. Try again in a moment.")
            if name not in self._tables:
                # Opening can take seconds, which no other table should wait for.
                self._tables[name] = Table(await asyncio.to_thread(self._ledger.campaign, name))
        table = self._tables[name]
        if timer := self._idle.pop(name, None):
            timer.cancel()
        try:
            table.join(client, hello)
        finally:
            self.tidy(table)
        return table

    def unseat(self, client: Client, table: Table) -> None:
        table.leave(client)
        self.tidy(table)

    def tidy(self, table: Table) -> None:
        """Close a table that is broken, now, and one that is empty, soon."""
        name = table.campaign.name
        if self._tables.get(name) is not table:
            return
        if table.is_broken:
            self._close(name)
        elif not table.clients:
            loop = asyncio.get_running_loop()
            self._idle[name] = loop.call_later(self._limits.idle_seconds, self._close, name)
            if len(self._idle) > self._limits.idle_campaigns:
                self._close(next(iter(self._idle)))

    @asynccontextmanager
    async def vacated(self) -> AsyncIterator[Ledger]:
        """Send every client away, and let none in meanwhile, so that the ledger can be closed."""
        self._is_vacated = True
        try:
            for door in list(self._doors.values()):
                async with door:  # A campaign that is being opened gets that far first.
                    pass
            for name, table in list(self._tables.items()):
                table.is_broken = True
                for client in table.clients:
                    client.send_away("A backup is being restored.")
                self._close(name)
            yield self._ledger
        finally:
            self._is_vacated = False

    def _close(self, name: str) -> None:
        if timer := self._idle.pop(name, None):
            timer.cancel()
        del self._tables[name]
        try:
            self._ledger.release(name)
        except StorageError as error:
            log.warning("%s", error)
