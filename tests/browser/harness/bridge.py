"""A real `woundledger serve` process, and a client of it."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

CAMPAIGN = "standin"
PATIENCE_SECONDS = 60


class BridgeRefusedError(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Bridge:
    def __init__(self, folder, *arguments):
        self.folder = folder
        self.db = folder / "ledger.db"
        self.port = free_port()
        self.token = secrets.token_urlsafe(24)
        self._arguments = arguments
        self._process = None

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/"

    @property
    def pairing(self):
        return f"{self.url}#{self.token}"

    @property
    def output(self):
        return (self.folder / "bridge.log").read_text()

    def start(self):
        program = Path(sys.executable).with_name("woundledger")
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder))
        with (self.folder / "bridge.log").open("a") as log:
            self._process = subprocess.Popen(
                [program, "serve", "--port", str(self.port), "--db", self.db, *self._arguments],
                env={**os.environ, **homes, "WOUNDLEDGER_TOKEN": self.token},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._is_healthy():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"The bridge did not start:\n{self.output}")
            time.sleep(0.02)
        return self

    def stop(self):
        if self._process:
            self._process.terminate()
            self.resume()
            self._process.wait(PATIENCE_SECONDS)
        self._process = None

    def suspend(self):
        """Freezes the process. Its sockets stay open."""
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def send(self, command):
        """Sends a command or a query from outside Foundry, and returns its result."""
        hello = {"type": "hello", "protocol": 1, "token": self.token, "campaign": CAMPAIGN}
        with connect(self.url, proxy=None, max_size=None) as link:
            ask(link, hello)
            return ask(link, command)

    def state(self):
        return self.send({"type": "state"})

    def combatant(self, creature):
        return self.state()["combatants"][creature.uuid]

    def history(self, **filters):
        return self.send({"type": "history", **filters})

    def _is_healthy(self):
        try:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.port}/health", timeout=5):
                return True
        except OSError:
            return False


def ask(link, command):
    link.send(json.dumps({"id": secrets.token_hex(8), **command}))
    while (message := json.loads(link.recv(PATIENCE_SECONDS)))["type"] != "reply":
        pass
    if not message["ok"]:
        raise BridgeRefusedError(message["error"])
    return message["result"]
