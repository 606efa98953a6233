"""What the bridge's page does, without a browser."""

import json

from tests.bridge.server.harness import PATIENCE, Script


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
