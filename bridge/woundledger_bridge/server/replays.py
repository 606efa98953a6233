"""Replay pages, made one at a time by a process of low priority, so that no table waits for one."""

import asyncio
import logging
import subprocess
import sys

from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import BusyError, GetReplay, encode, internal_error, refusal
from woundledger_bridge.server.replay_worker import Order
from woundledger_bridge.server.table import Client

log = logging.getLogger(__name__)

# -P keeps the current folder, and whatever someone has left there, off the import path.
WORKER = (sys.executable, "-P", "-m", Order.__module__)

if sys.platform == "win32":
    _FLAGS = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _FLAGS = 0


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
        task = asyncio.create_task(self._deliver(client, Order(self._db, campaign, query)))
        self._orders[task] = client
        task.add_done_callback(self._orders.pop)

    def cancel(self, client: Client) -> None:
        for task, waiting in self._orders.items():
            if waiting is client:
                task.cancel()

    async def finished(self) -> None:
        await asyncio.gather(*self._orders, return_exceptions=True)

    async def _deliver(self, client: Client, order: Order) -> None:
        try:
            async with self._turn, asyncio.timeout(self._limits.replay_seconds):
                reply = await _run_worker(order)
        except TimeoutError:
            slow = BusyError("busy", "The replay took too long. Ask for one encounter, or try again later.")
            reply = encode(refusal(order.query.id, slow))
        except OSError as error:
            log.error("A replay of campaign %r failed: %s", order.campaign, error)
            reply = encode(refusal(order.query.id, internal_error()))
        client.push(reply)


async def _run_worker(order: Order) -> bytes:
    # In a session of its own, so that Ctrl+C reaches the bridge alone.
    worker = await asyncio.create_subprocess_exec(
        *WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True, creationflags=_FLAGS
    )
    try:
        # Not as arguments, where other users could read a database's password.
        reply, _ = await worker.communicate(encode(order))
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.communicate()
    if worker.returncode:
        raise ChildProcessError(f"its process ended with status {worker.returncode}.")
    return reply
