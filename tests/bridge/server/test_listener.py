"""The fault itself occurs only on Windows, where tests/platforms provokes it."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.bridge.server.harness import PATIENCE
from woundledger_bridge.server import listener
from woundledger_bridge.server.address import Address


async def echo(connection):
    async for frame in connection:
        await connection.send(frame)


def test_a_closed_port_opens_again_once_it_is_free_and_nobody_is_cut_off(monkeypatch):
    monkeypatch.setattr(listener, "CHECK_SECONDS", 0.01)
    servers = []

    def make_server(address):
        servers.append(serve(echo, address.host, address.port))
        return servers[-1]

    async def until(condition):
        while not condition():
            await asyncio.sleep(0.01)

    async def play():
        async with listener.listening(Address(port=0), make_server) as bound:
            earlier = await connect(bound.url, proxy=None)
            servers[0].server.close()
            with socket.create_server((bound.host, bound.port)):
                await until(lambda: len(servers) > 2)
            await until(lambda: hasattr(servers[-1], "server"))
            clients = [earlier, await connect(bound.url, proxy=None)]
            for client in clients:
                await client.send("heard")
                assert await client.recv() == "heard"
        for client in clients:
            await client.wait_closed()

    with ThreadPoolExecutor() as thread:  # After a browser test, this thread has Playwright's loop.
        thread.submit(asyncio.run, asyncio.wait_for(play(), PATIENCE)).result()
