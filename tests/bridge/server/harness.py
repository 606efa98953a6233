"""A bridge on a thread of this process or in a process of its own, and a plain client of either."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from woundledger import Ledger
from woundledger_bridge.server.address import Address
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.service import serving

PATIENCE = 60
TOKEN = "the-token-of-the-tests"
START = {"type": "start", "id": "start", "ruleset": "dnd4e"}
AUST = {"type": "enroll", "id": "aust", "combatant": "aust", "stats": {"max_hp": 32, "speed": 6}}
MIRA = {"type": "enroll", "id": "mira", "combatant": "mira", "stats": {"max_hp": 48, "speed": 5}}
LEG_HIT = {
    "type": "hit",
    "id": "leg",
    "target": "aust",
    "critical": True,
    "penalty": "speed",
    "dice": {"location": 3},
}


def hello(**fields):
    return {"type": "hello", "id": "1", "protocol": 1, "token": TOKEN, "campaign": "keep", **fields}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.01)


class Script:
    """Knows only what docs/protocol.md says."""

    def __init__(self, url, **options):
        defaults = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1}
        self.socket = connect(url, **defaults | options).__enter__()
        self.pushed = []

    def send(self, frame):
        self.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame, text=True)

    def receive(self):
        frame = self.socket.recv(PATIENCE)
        assert isinstance(frame, str), "The bridge sends text frames only."
        return json.loads(frame)

    def reply(self):
        while (frame := self.receive())["type"] != "reply":
            self.pushed.append(frame)
        return frame

    def ask(self, frame):
        self.send(frame)
        return self.reply()

    def do(self, *frames):
        for frame in frames:
            reply = self.ask(frame)
            assert reply["ok"], reply
        return reply["result"]

    def refusal(self, frame):
        return self.ask(frame)["error"]["code"]

    def close_code(self):
        """Of a connection that ends without another frame. None if it was cut off."""
        with pytest.raises(ConnectionClosed) as closed:
            self.receive()
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.socket.close()


class Reachable:
    def __init__(self):
        self._scripts = []

    def connect(self, **options):
        self._scripts.append(Script(self.url, **options))
        return self._scripts[-1]

    def join(self, **fields):
        script = self.connect()
        script.welcome = script.do(hello(**fields))
        return script

    def _close_scripts(self):
        for script in self._scripts:
            script.close()


class ThreadBridge(Reachable):
    def __init__(self, db, pairing, tls=None, backups=False, make_bridge=Bridge, **limits):
        super().__init__()
        self.db = str(db)
        self.ledger = Ledger(self.db, seed=1)
        ready = Future()

        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            address = Address(port=0, tls=tls)
            async with serving(
                self.ledger,
                self.db,
                address,
                pairing,
                Limits(**limits),
                backups=backups,
                make_bridge=make_bridge,
            ) as on:
                ready.set_result(on)
                await self._stop.wait()

        self._thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        address = ready.result(PATIENCE)
        self.url, self.port = address.url, address.port

    def ask_to_stop(self):
        with suppress(RuntimeError):  # It has stopped already.
            self._loop.call_soon_threadsafe(self._stop.set)

    def stop(self):
        self.ask_to_stop()
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "The bridge did not stop."
        self.ledger.close()
        self._close_scripts()


class ProcessBridge(Reachable):
    def __init__(self, output, *arguments):
        super().__init__()
        self._output = output
        with output.open("w") as file:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "woundledger_bridge", "serve", *map(str, arguments)],
                env=os.environ | {"PYTHONWARNINGS": "error"},
                stdout=file,
                stderr=file,
            )
        eventually(lambda: "listening" in self.output or self.process.poll() is not None)

    @property
    def output(self):
        return self._output.read_text()

    @property
    def port(self):
        return int(re.search(r"on port (\d+)", self.output)[1])

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/"

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._close_scripts()
