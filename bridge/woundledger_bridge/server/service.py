"""Starts and stops the bridge: its sockets and its background tasks."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import cast

from websockets.asyncio.server import Server, serve

from woundledger import Ledger
from woundledger.toolkit import file_of
from woundledger_bridge.server.address import LOOPBACK, Address
from woundledger_bridge.server.background import keep_backups, make_way_for_restores, watch_token
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.connection import PARTING_SECONDS, Connection
from woundledger_bridge.server.discovery import Contact, advertise
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.listener import listening
from woundledger_bridge.server.pairing import Pairing
from woundledger_bridge.server.replays import Replays
from woundledger_bridge.server.rooms import Rooms

MakeBridge = Callable[[Rooms, Replays, Pairing, Limits], Bridge]

SWITCH_SECONDS = 0.0001
"""How long a thread keeps the interpreter from the event loop. A hit asks for it some twenty times."""

# The library logs frames, and so tokens, when debugging, and a traceback for any stray visitor.
_unheard = logging.Logger("websockets.server", logging.CRITICAL)


def run(
    db: str,
    address: Address,
    pairing: Pairing,
    *,
    backups: bool,
    ready: Callable[[Address, Ledger], None],
    make_bridge: MakeBridge = Bridge,
) -> None:
    """Serve until Ctrl+C, Ctrl+Break or SIGTERM."""

    async def until_stopped() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        # Not `loop.add_signal_handler`, which Windows lacks.
        for each in signal.Signals:
            if each.name in ("SIGINT", "SIGTERM", "SIGBREAK"):
                signal.signal(each, lambda *_: stop.is_set() or loop.call_soon_threadsafe(stop.set))
        async with serving(
            ledger, db, address, pairing, Limits(), backups=backups, make_bridge=make_bridge
        ) as bound:
            ready(bound, ledger)
            await stop.wait()

    with Ledger(db) as ledger:
        gc.freeze()  # Or each full collection would walk every imported module, while all rooms wait.
        sys.setswitchinterval(SWITCH_SECONDS)
        asyncio.run(until_stopped())


@asynccontextmanager
async def serving(
    ledger: Ledger,
    db: str,
    address: Address,
    pairing: Pairing,
    limits: Limits,
    *,
    backups: bool = False,
    make_bridge: MakeBridge = Bridge,
) -> AsyncIterator[Address]:
    """Gives the address with the port that it got."""
    # Threads are made as they are needed. With too few, one campaign would wait for the work of others.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(limits.clients + 1))
    replays = Replays(db, limits)
    rooms = Rooms(ledger, limits)
    bridge = make_bridge(rooms, replays, pairing, limits)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(replays.finished)

        async def listen(on: Address) -> Address:
            bound = await stack.enter_async_context(listening(on, partial(_server, bridge, limits)))
            stack.callback(bridge.hang_up)
            return bound

        local = public = await listen(address)
        # The command line needs a port on loopback, where no certificate would match.
        if address.tls or address.host != LOOPBACK:
            local = await listen(Address(port=0))
        stack.enter_context(advertise(db, Contact(local.port, pairing.run_key)))
        background = [asyncio.create_task(watch_token(bridge))]
        if path := file_of(db):
            background.append(asyncio.create_task(make_way_for_restores(rooms, path)))
        if backups and path:
            background.append(asyncio.create_task(keep_backups(db, is_empty=not ledger.campaigns())))
        stack.push_async_callback(rooms.settle)  # A correction under way gets its reply before we hang up.
        stack.push_async_callback(_cancel, background)
        yield public


def _server(bridge: Bridge, limits: Limits, address: Address) -> Server:
    return serve(
        bridge.handle,
        address.host,
        address.port,
        ssl=address.tls,
        create_connection=cast(type[Connection], partial(Connection, limits, bridge.arrive)),
        process_request=bridge.answer_http,
        server_header=None,
        compression=None,  # Deflating one update for each client would hold up every room.
        max_size=limits.frame_bytes,
        max_queue=4,
        open_timeout=limits.hello_seconds,
        close_timeout=PARTING_SECONDS,
        logger=_unheard,
    )


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
