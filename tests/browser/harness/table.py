"""One Foundry world with its users, and the tabs that they have open."""

import json
import re
import time
from urllib.parse import urlencode

import pytest

from .creatures import SOURCES, Creature
from .files import MODULE_ID, locate
from .installed import manifest_of
from .profiles import profile_of
from .server import WorldServer
from .system_tabs import TABS
from .tab import PATIENCE_SECONDS
from .world import merge

ROLES = {"gm": 4, "assistant": 3, "ann": 1, "ben": 1, "cat": 1, "dan": 1, "eve": 1}
NAME_ALWAYS, NAME_NEVER = 50, 0
TOKENS_IN_A_ROW = 4

# A real system migrates a world in which this setting does not name its version.
MIGRATED = {"dnd4e": "dnd4e.systemMigrationVersion", "gurps": "gurps.migration-version"}

# The browser reports a refused connection by itself, and no script can stop it.
BRIDGE_AWAY = r"^WebSocket connection to .* failed"

# The gurps system's styles ask for one, and this browser looks up no host.
WEB_FONT = r"ERR_NAME_NOT_RESOLVED .*fonts"


class Table:
    def __init__(self, browser, files, system, generation):
        self.system = system
        self.generation = generation
        self.tabs = []
        self.server = WorldServer()
        self.server.modules = [MODULE_ID]
        self.world = self.server.world
        self.writes = self.world.writes
        self._browser = browser
        self._files = files
        self.is_real = files.system is not None
        self._profiles = {}
        self._listeners = {
            "pageerror": lambda error: self._errors.append(error.stack or error.message),
            "console": self._note_console,
        }
        self._replays = []
        self._removed = []
        self._errors = []
        self._expected_errors = [BRIDGE_AWAY, *[WEB_FONT] * self.is_real]
        for user, role in ROLES.items():
            name = "GM" if user == "gm" else user.title()
            self.world.documents["User"].append({"_id": self.user_id(user), "name": name, "role": role})
        if self.is_real:
            self.setting(MIGRATED[system], manifest_of(files.system)["version"])
        self.scene_id = self.scene("Clearing", active=True)

    @staticmethod
    def user_id(user):
        return f"user{user.title()}".ljust(16, "0")

    @property
    def messages(self):
        return list(self.world.documents["ChatMessage"])

    def without(self, *names):
        """Makes later tabs lack `hook:NAME`, `Actor.METHOD`, `Item.METHOD`, `GURPS.MEMBER`, `system.PATH`,
        `setting:ID`, `status:ID`, `effect:KEY` (it then moves nothing), `Combat.keepsTurn`,
        `Combat.heedsTurn` or `Document.copiesData`."""
        if self.is_real and not all(name.startswith(("hook:", "Combat.", "Document.")) for name in names):
            pytest.skip("This test takes a part out of the game system, which only an imitation allows.")
        self._removed += names

    def setting(self, key, value):
        """Sets a world setting before anyone joins."""
        self.world.settings[key] = json.dumps(value)

    def scene(self, name, *, active=False):
        return self._create("Scene", None, {"name": name, "active": active})

    def creature(self, name, *, owner=None, linked=None, scene=None, token=None, source=None, **stats):
        """An invented creature. `source` is merged into the actor's stored data."""
        actor = merge(SOURCES[self.system](owner is not None, **stats), source or {})
        return self.place(name, actor, owner=owner, linked=linked, scene=scene, token=token)

    def place(self, name, actor, *, owner=None, linked=None, scene=None, token=None):
        """An actor with one token: a linked hero if it has an owner, else an unlinked foe.

        `token` is merged into the token's stored data.
        """
        for embedded in [*actor.get("items", []), *actor.get("effects", [])]:
            embedded.setdefault("_id", self.world.new_id("part"))
        prototype = {
            "name": name,
            "actorLink": owner is not None if linked is None else linked,
            "disposition": 1 if owner else -1,
            "displayName": NAME_ALWAYS if owner else NAME_NEVER,
        }
        ownership = {"default": 0} | ({self.user_id(owner): 3} if owner else {})
        actor = {"name": name, "ownership": ownership, "prototypeToken": prototype, **actor}
        return self._place(self._create("Actor", None, actor), scene, token)

    def another(self, creature, *, scene=None, token=None):
        """A fresh token of the same actor."""
        return self._place(creature.actor_id, scene, token)

    def free_spot(self, scene_id):
        taken = {(t["x"], t["y"]) for t in self.world.source(f"Scene.{scene_id}").get("tokens", [])}
        spots = (divmod(index, TOKENS_IN_A_ROW) for index in range(len(taken) + 1))
        places = ((200 + 200 * column, 100 + 200 * row) for row, column in spots)
        x, y = next(place for place in places if place not in taken)
        return {"x": x, "y": y}

    def join(self, user, *, bridge=None, app=None, theme="dark", origin="http://localhost", scale=1):
        """Opens a tab. A user's tabs share one browser profile, and so its client settings.

        It is paired with `bridge` already, and looks for `app` when it is asked to pair.

        The origin `https://table.example` is a public host, whose permission to reach loopback a test can
        withdraw. `http://table.example` is no secure context, like a host on a LAN.
        """
        profile = self._profile(user, origin, scale)
        page = profile.take()
        for event, listener in self._listeners.items():
            page.on(event, listener)
        # Never the usual port, where a bridge of whoever runs the tests may be listening.
        port = app.port if app else self._files.server_port
        page.evaluate(f"localStorage['{MODULE_ID}.port'] = {port}")
        if bridge:
            page.evaluate(f"(text) => localStorage['{MODULE_ID}.pairing'] = text", json.dumps(bridge.pairing))
        query = {
            "generation": self.generation,
            "system": self.system,
            "user": self.user_id(user),
            "theme": theme,
            "server": self.server.url,
            "without": self._removed,
            "installed": ["yes"] * self.is_real,
        }
        tab = TABS[self.system](self, user, page)
        self._profiles[tab] = profile
        self.tabs.append(tab)
        tab.open(f"{profile.origin}/game?{urlencode(query, doseq=True)}")
        return tab

    def dismiss(self, tab, *, for_good=False):
        self.tabs.remove(tab)
        for event, listener in self._listeners.items():
            tab.page.remove_listener(event, listener)
        self._profiles[tab].give_back(tab.page, for_good=for_good)

    def settle(self):
        """Waits until no tab has had anything in flight for two rounds."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        rounds = []
        while len(rounds) < 3 or any(tab["busy"] for tab in rounds[-1]) or rounds[-3] != rounds[-1]:
            assert time.monotonic() < deadline, f"The tabs never came to rest: {rounds[-2:]}"
            self.check_errors()
            rounds.append([tab.activity_at_rest() for tab in self.tabs if not tab.is_held])

    def open_replay(self, bridge):
        """A page that shows the replay of the last encounter."""
        page = self.tabs[0].page.context.new_page()
        self._replays.append(page)
        page.set_content(bridge.send({"type": "replay"})["html"])
        return page

    def expect_error(self, pattern):
        self._expected_errors.append(pattern)

    def check_errors(self):
        errors = [e for e in self._errors if not any(re.search(p, e) for p in self._expected_errors)]
        self._errors.clear()
        assert not errors, "A tab reported an error:\n" + "\n\n".join(dict.fromkeys(errors))

    def close(self):
        try:
            for tab in self.tabs:
                tab.page.evaluate("0")  # Collects errors that are still on their way.
            self.check_errors()
        finally:
            for tab in list(self.tabs):
                self.dismiss(tab, for_good=True)
            for page in self._replays:
                page.close()
            for profile in set(self._profiles.values()):
                profile.forget()
            self.server.close()

    def _profile(self, user, origin, scale):
        if origin.startswith("http:"):
            return profile_of(self._browser, user, f"{origin}:{self._files.server_port}", scale)
        profile = profile_of(self._browser, user, origin, scale)
        profile.context.grant_permissions(["local-network-access"], origin=origin)
        profile.context.unroute_all()
        profile.context.route(
            f"{origin}/**", lambda route: route.fulfill(path=locate(route.request.url, self._files.folders))
        )
        return profile

    def _note_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def _create(self, kind, parent, source):
        document_id = self.world.new_id(kind.lower())
        self.server.write(self.user_id("gm"), "create", kind, parent, [{**source, "_id": document_id}])
        return document_id

    def _place(self, actor_id, scene_id, fields):
        scene_id = scene_id or self.scene_id
        prototype = self.world.source(f"Actor.{actor_id}")["prototypeToken"]
        token = {**prototype, "actorId": actor_id, **self.free_spot(scene_id), **(fields or {})}
        token_id = self._create("Token", f"Scene.{scene_id}", token)
        for tab in self.tabs:
            tab.activity()
        return Creature(token["name"], actor_id, scene_id, token_id, token["actorLink"])
