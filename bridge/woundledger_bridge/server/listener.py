"""Keeps a port open.

On Windows, a client that resets its connection while it is being accepted makes asyncio close the listening
socket for good (https://github.com/python/cpython/issues/93821). The bridge would stay up and hear nobody.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from websockets.asyncio.server import Server

from woundledger_bridge.server.address import Address

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.5


@asynccontextmanager
async def listening(address: Address, make_server: Callable[[Address], Server]) -> AsyncIterator[Address]:
    """Gives the address with the port that it got."""

    async def keep_open(server: Server) -> None:
        wanted = _open_sockets(server)
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if _open_sockets(server) >= wanted:
                continue
            if server.is_serving():
                log.warning("The system closed port %d. Opening it again.", bound.port)
                server.server.close()  # Its other sockets. Those who are connected stay with it to the end.
            with suppress(OSError):  # The port may be taken for a while.
                server = await servers.enter_async_context(make_server(bound))
                wanted = _open_sockets(server)

    async with AsyncExitStack() as servers:
        try:
            first = await servers.enter_async_context(make_server(address))
        except (OSError, UnicodeError) as error:
            raise address.unusable(error) from None
        bound = address._replace(port=first.sockets[0].getsockname()[1])
        keeper = asyncio.create_task(keep_open(first))
        try:
            yield bound
        finally:
            keeper.cancel()
            await asyncio.wait([keeper])


def _open_sockets(server: Server) -> int:
    return sum(each.fileno() != -1 for each in server.sockets)
