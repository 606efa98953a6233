"""Fifty tables play on one bridge while a long campaign is exported from the same ledger.

A sample is the time from sending a command until the last of its table's four clients has the update.
Commands leave on schedule whether or not the one before was answered, so a stall counts against each of them.
"""

import asyncio
import gc
import json
import random
import statistics
import sys
import time
from contextlib import AsyncExitStack, suppress
from itertools import count

from websockets.asyncio.client import connect

from tests.benchmarks.client import CLIENTS
from tests.benchmarks.harness import CAMPAIGN, TOKEN, Figure, bridge, opening, play, scratch_copy

TABLES = 50
SEATS = 4
SECONDS = 30
EXPORTED_ACTIONS = 100_000
PATIENCE_SECONDS = 120


class Table:
    def __init__(self, number):
        self.name = f"table-{number}"
        self.chance = random.Random(number)
        self._commands = play(self.chance)
        self._clients = []
        self._sent = 0
        self._waiting = {}
        """By version: how many clients still lack the update, and the future that learns when none does."""

    async def sit_down(self, url, stack, lean):
        hello = {"type": "hello", "protocol": 1, "token": TOKEN, "campaign": self.name, "lean": lean}
        for _ in range(SEATS):
            client = await stack.enter_async_context(connect(url, proxy=None, compression=None))
            await client.send(json.dumps(hello))
            assert json.loads(await client.recv())["ok"]
            stack.callback(asyncio.create_task(self._listen(client)).cancel)
            self._clients.append(client)
        for command in opening():
            await self.time(command)

    async def time(self, command=None):
        """Each command is one entry, so the update for the nth has version n."""
        frame = json.dumps(command or next(self._commands))
        self._sent += 1
        arrived = asyncio.get_running_loop().create_future()
        self._waiting[self._sent] = [SEATS, arrived]
        began = time.perf_counter()
        await self._clients[0].send(frame)
        return await arrived - began

    async def _listen(self, client):
        version = 0
        while True:
            # Not parsed: this process stands in for 200 computers, and must not be what is measured.
            if (await client.recv(decode=False)).startswith(b'{"type":"update"'):
                version += 1
                self._waiting[version][0] -= 1
                if self._waiting[version][0] == 0:
                    self._waiting.pop(version)[1].set_result(time.perf_counter())


async def after(seconds, table):
    await asyncio.sleep(seconds)
    return await table.time()


async def idle(table):
    """One table plays, and the rest are connected and silent."""
    return [await after(0.02, table) for _ in range(200)]


async def busy(tables, seconds, each_second):
    """Each command at a random moment of its second, so that some collide as they would in life."""
    plays = [
        after(second + table.chance.random(), table)
        for table in tables
        for second in range(seconds)
        for _ in range(each_second)
    ]
    return await asyncio.gather(*plays)


async def keep_exporting(db):
    call = [sys.executable, "-m", "woundledger_bridge", "export", "--db", db, "--campaign", CAMPAIGN]
    for number in count():
        target = db.with_name(f"{number}.jsonl")
        export = await asyncio.create_subprocess_exec(*call, target, stdout=asyncio.subprocess.DEVNULL)
        try:
            assert await export.wait() == 0
        finally:
            if export.returncode is None:
                export.terminate()
                await export.wait()


async def samples(url, db, seconds, lean):
    async with asyncio.timeout(2 * seconds + PATIENCE_SECONDS), AsyncExitStack() as stack:
        tables = [Table(number) for number in range(TABLES)]
        for table in tables:
            await table.sit_down(url, stack, lean)
        quiet = await idle(tables[0])
        exporting = asyncio.create_task(keep_exporting(db))
        try:
            loaded = {
                "table": await busy(tables, seconds, 1),
                "client": await busy(tables, seconds, SEATS),
            }
        finally:
            exporting.cancel()
            with suppress(asyncio.CancelledError):
                await exporting  # Raises if an export failed, which would have made the load too light.
        return statistics.median(quiet + await idle(tables[0])), loaded


def measure(folder, actions=EXPORTED_ACTIONS, seconds=SECONDS):
    for kind, lean in CLIENTS.items():
        for figure in measure_with(folder, actions, seconds, lean):
            figure.name += f", {kind}s"
            yield figure


def measure_with(folder, actions, seconds, lean):
    db = scratch_copy(folder, actions)
    gc.disable()  # A collection in this process would be counted as the bridge's delay.
    try:
        with bridge(db) as (url, _):
            quiet, loaded = asyncio.run(samples(url, db, seconds, lean))
    finally:
        gc.enable()
    for sender, times in loaded.items():
        slowest = statistics.quantiles(times, n=100)[98]
        yield Figure(
            f"{TABLES} tables during an export, a command a second from each {sender}: 99th percentile",
            slowest / quiet,
            10,
            f"{slowest * 1000:.2f} ms against an idle median of {quiet * 1000:.2f} ms; "
            f"median {statistics.median(times) * 1000:.2f} ms of {len(times):,} commands",
        )
