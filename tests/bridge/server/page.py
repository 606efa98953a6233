"""An app on a thread of this process, and what its page and a module that pairs do, without a browser."""

import json
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

from tests.bridge.server.harness import PATIENCE, Script, ThreadBridge, hello
from woundledger_bridge.app.bridge import AppBridge

FOUNDRY = "https://table.example"
PAIR = {"type": "pair", "id": "p", "protocol": 1, "campaign": "keep", "world": "The Keep", "user": "Gail"}


class Page:
    def __init__(self, port, key):
        self.script = Script(f"ws://127.0.0.1:{port}/control", origin=f"http://127.0.0.1:{port}")
        self.script.send(key)
        self.overview = self.script.receive()["overview"]
        self.download = b""

    def ask(self, task, upload=b"", **fields):
        for at in range(0, len(upload), 2**18):
            self.script.socket.send(upload[at : at + 2**18])
        self.script.send({"task": task, **fields})
        self.download = b""
        while True:
            frame = self.script.socket.recv(PATIENCE)
            if isinstance(frame, bytes):
                self.download += frame
            elif "overview" in (answer := json.loads(frame)):
                self.overview = answer["overview"]
            else:
                return answer

    def do(self, task, upload=b"", **fields):
        answer = self.ask(task, upload, **fields)
        assert "done" in answer, answer
        return answer["done"]

    def look(self):
        """The overview as it is now: it is brought up to date before any answer."""
        self.do("settings")
        return self.overview


class ThreadApp(ThreadBridge):
    def __init__(self, db, pairing, **limits):
        super().__init__(
            db, pairing, make_bridge=partial(AppBridge, db=str(db), stop=self.ask_to_stop), **limits
        )
        self.pairing = pairing
        self.page = Page(self.port, pairing.run_key)
        self._scripts.append(self.page.script)

    def get(self, path, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.body = response.read()
            return response

    def ask_to_pair(self, origin=FOUNDRY, **fields):
        tab = self.connect(origin=origin)
        tab.answer = tab.ask(PAIR | fields)
        return tab

    def pair(self, **fields):
        """Gives the key."""
        tab = self.ask_to_pair(**fields)
        self.page.do("allow", request=self.page.look()["requests"][-1]["id"])
        return tab.receive()["key"]

    def greet(self, key, origin=FOUNDRY, **fields):
        tab = self.connect(origin=origin)
        tab.answer = tab.ask(hello(token=key, **fields))
        return tab
