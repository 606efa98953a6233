"""A real `woundledger serve` or `woundledger app` process, and a client of it."""

import json
import multiprocessing
import os
import secrets
import signal
import socket
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

from websockets.sync.client import connect

from woundledger_bridge.cli import main

CAMPAIGN = "standin"
PATIENCE_SECONDS = 60

# Each bridge is a fork of one process that has done the importing, which is most of a start.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["pytest", __name__, f"{__package__}.warm"])


class BridgeRefusedError(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run_command(arguments, environment, log):
    os.environ.update(environment)
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv[1:] = map(str, arguments)
    sys.exit(main())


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
        call = (*self._command(), self.folder / "bridge.log")
        self._process = PROCESSES.Process(target=run_command, args=call)
        self._process.start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._is_healthy():
            if not self._process.is_alive() or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"The bridge did not start:\n{self.output}")
            time.sleep(0.02)
        return self

    def stop(self):
        if self._process:
            self._process.terminate()
            with suppress(ProcessLookupError):
                self.resume()
            self._process.join(PATIENCE_SECONDS)
            assert not self._process.is_alive(), "The bridge did not stop."
        self._process = None

    def suspend(self):
        """Freezes the process. Its sockets stay open."""
        os.kill(self._process.pid, signal.SIGSTOP)

    def resume(self):
        os.kill(self._process.pid, signal.SIGCONT)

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

    def _command(self):
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder))
        arguments = ["serve", "--port", self.port, "--db", self.db, *self._arguments]
        return arguments, {**homes, "WOUNDLEDGER_TOKEN": self.token}

    def _is_healthy(self):
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=5)) as connection:
                connection.request("GET", "/health")
                return connection.getresponse().status == 200
        except OSError:
            return False


class App(Bridge):
    """As the launcher starts it, in an empty home folder. Its browser only notes what it is to open."""

    def __init__(self, folder):
        super().__init__(folder)
        self.home = folder / "home"
        self.home.mkdir()
        self._browser, self._opened = folder / "browser", folder / "opened.txt"
        self._browser.write_text(f'#!/bin/sh\necho "$1" > "{self._opened}"\n')
        self._browser.chmod(0o700)

    def opened(self):
        """The address that the browser was given."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (address := self._opened.read_text().strip()):
            assert time.monotonic() < deadline, "The browser was never asked to open the page."
            time.sleep(0.02)
        return address

    def open_page(self, context):
        page = context.new_page()
        page.goto(self.opened())
        page.get_by_text("Running, version").wait_for()
        return page

    def _command(self):
        self._opened.write_text("")
        unset = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "WOUNDLEDGER_DB"]
        own = {"HOME": str(self.home), "BROWSER": str(self._browser), "WOUNDLEDGER_TOKEN": self.token}
        return ["app", "--port", self.port], dict.fromkeys(unset, "") | own


def ask(link, command):
    link.send(json.dumps({"id": secrets.token_hex(8), **command}))
    while (message := json.loads(link.recv(PATIENCE_SECONDS)))["type"] != "reply":
        pass
    if not message["ok"]:
        raise BridgeRefusedError(message["error"])
    return message["result"]
