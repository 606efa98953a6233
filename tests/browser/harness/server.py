"""The stand-in for Foundry's server: one world, shared by every tab over a websocket."""

import json
import threading
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from .world import RefusedError, World


class WorldServer:
    def __init__(self):
        self.world = World()
        self.modules = []
        self._users = {}
        self._writes_left = {}
        self._lock = threading.RLock()
        self._server = serve(self._attend, "127.0.0.1", 0, compression=None, max_size=None, close_timeout=0)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def write(self, user_id, action, kind, parent, items, options=None):
        """Writes as a user who has no tab, which is how tests set the table."""
        message = {"action": action, "type": kind, "parent": parent, "items": items, "options": options or {}}
        with self._lock:
            self._broadcast(self._apply_write(user_id, message))

    def _attend(self, tab):
        [user_id] = parse_qs(urlsplit(tab.request.path).query)["user"]
        self._admit(tab, user_id)
        with suppress(ConnectionClosed):
            for frame in tab:
                with self._lock:
                    if tab in self._users:
                        self._handle(tab, json.loads(frame))
        self._dismiss(tab)

    def _admit(self, tab, user_id):
        with self._lock:
            if user_id not in self._users.values():
                self._broadcast({"kind": "presence", "user": user_id, "connected": True})
            self._users[tab] = user_id
            world = {"documents": self.world.documents, "settings": self.world.settings}
            connected = list(self._users.values())
            self._send(tab, {"kind": "world", "modules": self.modules, "connected": connected, **world})

    def _dismiss(self, tab):
        with self._lock:
            user_id = self._users.pop(tab, None)
            if user_id and user_id not in self._users.values():
                self._broadcast({"kind": "presence", "user": user_id, "connected": False})

    def _handle(self, tab, message):
        if message["kind"] == "relay":
            for other, user_id in self._users.items():
                if other is not tab and user_id in message.get("recipients", [user_id]):
                    self._send(other, {**message, "sender": self._users[tab]})
        elif message["kind"] == "ping":
            if "crashAfter" in message:
                self._writes_left[tab] = message["crashAfter"]
            self._send(tab, {"kind": "pong", "request": message["request"]})
        else:
            self._answer_write(tab, message)

    def _answer_write(self, tab, message):
        request = message.pop("request")
        apply = self._apply_setting if message["kind"] == "setting" else self._apply_write
        try:
            news = apply(self._users[tab], message)
        except RefusedError as refusal:
            self._send(tab, {"kind": "refusal", "request": request, "error": str(refusal)})
            return
        self._broadcast(news, but=tab)
        if tab in self._writes_left:
            self._writes_left[tab] -= 1
        if self._writes_left.get(tab) == 0:
            self._send(tab, {"kind": "crash"})
            self._dismiss(tab)
        else:
            self._send(tab, {**news, "request": request})

    def _apply_setting(self, user_id, message):
        self.world.set_setting(user_id, message["key"], message["json"])
        return {**message, "user": user_id}

    def _apply_write(self, user_id, message):
        options = message["options"]
        roots = self.world.write(user_id, *(message[key] for key in ("action", "type", "parent", "items")))
        if message["type"] == "Combatant" and "combatTurn" in options:
            self.world.source(message["parent"])["turn"] = options["combatTurn"]
        if message["type"] == "Combat" and (seconds := options.get("worldTime", {}).get("delta")):
            self._pass_time(user_id, seconds)
        return {**message, "kind": "write", "user": user_id, "roots": roots}

    def _pass_time(self, user_id, seconds):
        now = json.dumps(json.loads(self.world.settings.get("core.time", "0")) + seconds)
        self.world.settings["core.time"] = now
        self._broadcast({"kind": "setting", "key": "core.time", "json": now, "user": user_id})

    def _broadcast(self, message, but=None):
        for tab in self._users.keys() - {but}:
            self._send(tab, message)

    def _send(self, tab, message):
        with suppress(ConnectionClosed):
            tab.send(json.dumps(message))
