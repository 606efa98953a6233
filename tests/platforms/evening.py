"""What every form of Wound Ledger must manage, on every system."""

import io
import json
import re
import time
import zipfile
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

from tests.bridge.server.harness import LEG_HIT, START, Script, eventually, hello
from tests.bridge.server.page import FOUNDRY, PAIR, Page
from tests.platforms.programs import PATIENCE_SECONDS, PYTHON, OnWindows
from woundledger_bridge import foundry

NAME = "Żółw 狼"
FOLDER = "Wieczór z GURPS é"

LOG_IN = r"""
import os, subprocess, sys, winreg
with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run") as key:
    command = winreg.QueryValueEx(key, "Wound Ledger")[0]
os.environ["TEMP"] = os.environ["TMP"] = os.getcwd()  # As for a user with accents in their name.
sys.exit(subprocess.call(f"{command} --port 0", creationflags=subprocess.DETACHED_PROCESS))
"""


def opened(program, times):
    """The addresses that the browser was given, once there are that many."""
    file, deadline = program.home / "opened.txt", time.monotonic() + PATIENCE_SECONDS
    while len(lines := file.read_bytes().splitlines() if file.exists() else []) < times:
        assert time.monotonic() < deadline, "The browser was never asked to open the page."
        time.sleep(0.05)
    return [line.split() for line in lines]


@contextmanager
def running(program):
    """Starts the app on a free port, and in the end quits it from its page."""
    with program.start("app", "--port", 0) as process:
        said = (process.stdout.readline() + process.stdout.readline()).decode()
        found = re.search(r"(http://127.0.0.1:(\d+)/)#(\S+)", said)
        assert found, said + process.stderr.read().decode(errors="replace")
        app = SimpleNamespace(address=found[0], site=found[1], port=int(found[2]))
        app.page = Page(app.port, found[3])
        with closing(app.page.script):
            yield app
            app.page.script.send({"task": "quit"})
            assert process.wait(PATIENCE_SECONDS) == 0


def fetch(app, path=""):
    with build_opener(ProxyHandler({})).open(app.site + path, timeout=PATIENCE_SECONDS) as response:
        return response.read()


def pair(app):
    """Gives a tab that has greeted the bridge with its new key."""
    url = f"ws://127.0.0.1:{app.port}/"
    with closing(Script(url, origin=FOUNDRY)) as asking:
        asking.do(PAIR)
        app.page.do("allow", request=app.page.look()["requests"][0]["id"])
        key = asking.receive()["key"]
    tab = Script(url, origin=FOUNDRY)
    tab.do(hello(token=key))
    return tab


def play(program, app):
    page = app.page
    assert b"<h1>Wound Ledger</h1>" in fetch(app)
    with zipfile.ZipFile(io.BytesIO(fetch(app, "wound-ledger.zip"))) as module:
        assert set(module.namelist()) == {path.as_posix() for path in foundry.runtime_files()}

    with closing(pair(app)) as tab:
        tab.do(START, {"type": "enroll", "combatant": "aust", "name": NAME, "stats": {"speed": 6}}, LEG_HIT)
        assert tab.do({"type": "state"})["combatants"]["aust"]["penalties"] == {"speed": 2}
        assert "<html" in tab.do({"type": "replay"})["html"]
    assert NAME in program.run("status", "--campaign", "keep")

    page.do("back_up")
    backup = page.download
    assert "Restored 3 entries" in page.do("restore", backup, name="backup.db", kept=False)["message"]
    assert "sound: 3 entries" in page.do("verify")["message"]
    page.do("export", campaign="keep")
    assert NAME in json.dumps([json.loads(line) for line in page.download.splitlines()], ensure_ascii=False)

    for on in (False, True):
        page.do("autostart", on=on)
        assert page.do("settings")["data"]["autostart"] is on


def log_in_to_windows(program):
    """Runs what `play` left in the registry as Windows would: with no console, and so with no streams."""
    contact = program.home / "woundledger/ledger.db.bridge"
    windows = OnWindows(program.home, PYTHON, "-c", LOG_IN, **program.variables)
    with windows.start() as process:
        eventually(lambda: contact.exists() or process.poll() is not None)
        page = Page(**json.loads(contact.read_bytes()))
        with closing(page.script):
            page.do("replay", campaign="keep", query={})
            assert b"<html" in page.download
            page.do("autostart", on=False)
            page.script.send({"task": "quit"})
            assert process.wait(PATIENCE_SECONDS) == 0
