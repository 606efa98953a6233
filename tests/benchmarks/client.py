"""A client of the bridge that does little, so that what is timed is the server."""

import asyncio
import json
import select
import time
from contextlib import contextmanager

from websockets.asyncio.client import connect

from tests.benchmarks.harness import CAMPAIGN, TOKEN

CLIENTS = {"lean client": True, "full client": False}
"""The module is a lean client. Programs written for the first release are full ones."""


class Client:
    def __init__(self, loop, connection):
        self._loop = loop
        self._connection = connection

    def hello(self, campaign=CAMPAIGN, lean=False):
        return self.ask({"type": "hello", "protocol": 1, "token": TOKEN, "campaign": campaign, "lean": lean})

    def ask(self, command):
        return self._accepted(self._loop.run_until_complete(self._exchange(command, 1))[1])

    def echo(self, command):
        """The seconds until the frame is back."""
        return self._loop.run_until_complete(self._exchange(command, 1))[0]

    def change(self, command):
        """The seconds until the update is pushed, and the reply's result."""
        seconds, reply = self._loop.run_until_complete(self._exchange(command, 2))
        return seconds, self._accepted(reply)

    def begin(self, command):
        """Send a change, and read nothing until `finish`."""
        self._loop.run_until_complete(self._connection.send(json.dumps(command)))

    def is_answered(self):
        return bool(select.select([self._connection.transport.get_extra_info("socket")], [], [], 0)[0])

    def finish(self):
        _, reply = (self._loop.run_until_complete(self._connection.recv()) for _ in range(2))
        return self._accepted(reply)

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
