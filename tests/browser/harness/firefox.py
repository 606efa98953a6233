"""A stock Firefox, driven over WebDriver BiDi, with as much of Playwright's `Page` as a `Tab` needs."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from .profiles import IDLE_PATH
from .tab import PATIENCE_SECONDS
from .table import Table

# It can look up no host, so none of its background services reaches one.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}

# Gives the middle of the last element that fits, once nothing covers it.
FIND = """([selector, text]) => {
    const found = [...document.querySelectorAll(selector)].findLast((each) => each.innerText.includes(text));
    found?.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
    const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    const isReached = width && found.contains(document.elementFromPoint(middle.x, middle.y));
    return isReached && !found.disabled && { middle, text: found.innerText };
}"""


@contextmanager
def launch(program, home):
    (profile := home / "profile").mkdir(parents=True)
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    call = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    variables = {"HOME": home, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # Or it ignores the settings' server.
    log = home / "firefox.log"
    with log.open("wb") as output, subprocess.Popen(call, env=variables, stderr=output) as process:
        try:
            address = until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), log.read_text)[0]
            with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def until(condition, complaint):
    deadline = time.monotonic() + 2 * PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.05)
    return value


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = count(1)
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])

    def ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(2 * PATIENCE_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def new_page(self):
        return Page(self)


class Page:
    def __init__(self, firefox):
        self._firefox = firefox
        # A window of its own, because a tab in the background draws no frames.
        self._id = firefox.ask("browsingContext.create", type="window")["context"]
        self.ask("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def ask(self, method, **parameters):
        return self._firefox.ask(method, context=self._id, **parameters)

    def goto(self, url):
        self.ask("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, code, argument=None):
        script = f"""(async (code) => JSON.stringify(
            (await (typeof code === "function" ? code({json.dumps(argument)}) : code)) ?? null))({code})"""
        answer = self._firefox.ask(
            "script.evaluate", expression=script, target={"context": self._id}, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def find(self, selector, text=""):
        return until(lambda: self.evaluate(FIND, [selector, text]), lambda: f"No {selector} shows {text!r}.")

    def click(self, selector, text=""):
        move = {"type": "pointerMove", **self.find(selector, text)["middle"]}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.ask("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def on(self, event, listener):
        """Errors are collected for the whole browser."""

    remove_listener = on


class FirefoxTable(Table):
    def check_errors(self):
        assert self._browser.errors == []

    def _profile(self, user, origin, scale):
        return Profile(f"{origin}:{self._files.server_port}", self._browser)


class Profile:
    def __init__(self, origin, firefox):
        self.origin = origin
        self._firefox = firefox

    def take(self):
        page = self._firefox.new_page()
        page.goto(self.origin + IDLE_PATH)
        return page

    def give_back(self, page, *, for_good=False):
        page.ask("browsingContext.close")

    def forget(self):
        """The whole profile goes with the test's folder."""
