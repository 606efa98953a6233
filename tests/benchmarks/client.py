"""A lean client of the bridge, so that what is timed is the server."""

import asyncio
import json
import time
from contextlib import contextmanager

from websockets.asyncio.client import connect

from tests.benchmarks.harness import CAMPAIGN, TOKEN


class Client:
    def __init__(self, loop, connection):
        self._loop = loop
        self._connection = connection

    def hello(self):
        return self.ask({"type": "hello", "id": "1", "protocol": 1, "token": TOKEN, "campaign": CAMPAIGN})

    def ask(self, command):
        return self._accepted(self._loop.run_until_complete(self._exchange(command, 1))[1])

    def echo(self, command):
        """The seconds until the frame is back."""
        return self._loop.run_until_complete(self._exchange(command, 1))[0]

    def change(self, command):
        """The seconds until the update is pushed, and the reply's result."""
        seconds, reply = self._loop.run_until_complete(self._exchange(command, 2))
        return seconds, self._accepted(reply)

    async def _exchange(self, command, frames):
        text = json.dumps(command)
        began = time.perf_counter()
        await self._connection.send(text)
        last = await self._connection.recv()
        seconds = time.perf_counter() - began
        if frames == 2:
            assert last.startswith('{"type":"update"'), last
            last = await self._connection.recv()
        return seconds, last

    @staticmethod
    def _accepted(frame):
        reply = json.loads(frame)
        assert reply["ok"], reply
        return reply["result"]


@contextmanager
def client(url):
    async def opened():
        return await connect(url, compression=None, proxy=None, max_size=None, ping_interval=None)

    with asyncio.Runner() as runner:
        connection = runner.run(opened())
        yield Client(runner.get_loop(), connection)
        runner.run(connection.close())
