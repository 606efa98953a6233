"""The replay pages that clients have asked for, made one at a time."""

import asyncio
import logging

from woundledger.toolkit import refusal
from woundledger_bridge.server.jobs import MakeReplay, run_job
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import BusyError, GetReplay, encode, internal_error
from woundledger_bridge.server.room import Client

log = logging.getLogger(__name__)


class Replays:
    def __init__(self, db: str, limits: Limits) -> None:
        self._db = db
        self._limits = limits
        self._turn = asyncio.Lock()
        self._orders: dict[asyncio.Task[None], Client] = {}

    def order(self, client: Client, campaign: str, query: GetReplay) -> None:
        if len(self._orders) >= self._limits.waiting_replays:
            busy = BusyError("busy", "The bridge has too many replays to make. Ask again shortly.")
            client.push(encode(refusal(query.id, busy)))
            return
        task = asyncio.create_task(self._deliver(client, MakeReplay(query.id, self._db, campaign, query)))
        self._orders[task] = client
        task.add_done_callback(self._orders.pop)

    def cancel(self, client: Client) -> None:
        for task, waiting in self._orders.items():
            if waiting is client:
                task.cancel()

    async def finished(self) -> None:
        await asyncio.gather(*self._orders, return_exceptions=True)

    async def _deliver(self, client: Client, job: MakeReplay) -> None:
        try:
            async with self._turn, asyncio.timeout(self._limits.replay_seconds):
                reply = await run_job(job)
        except TimeoutError:
            slow = BusyError("busy", "The replay took too long. Ask for one encounter, or try again later.")
            reply = encode(refusal(job.id, slow))
        except OSError as error:
            log.error("A replay of campaign %r failed: %s", job.campaign, error)
            reply = encode(refusal(job.id, internal_error()))
        client.push(reply)
