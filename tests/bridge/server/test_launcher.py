"""`woundledger app` as a real process, with a browser that only notes what it is asked to open."""

import json
import re
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.bridge.server.harness import PATIENCE, eventually
from tests.bridge.server.page import Page

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Its browser is a shell script.")

# As a packaged program on Windows is started.
WITHOUT_CONSOLE = (
    "import sys; sys.stdin = sys.stdout = sys.stderr = None;"
    "from woundledger_bridge.cli import main; sys.exit(main())"
)


@pytest.fixture
def opened(tmp_path, home, monkeypatch):
    """Gives the files that the browser has been asked to open."""
    script, notes = tmp_path / "browser", tmp_path / "opened.txt"
    script.write_text(f'#!/bin/sh\necho "$1" >> "{notes}"\n')
    script.chmod(0o700)
    notes.touch()
    monkeypatch.setenv("BROWSER", str(script))
    return lambda: [Path(url2pathname(urlsplit(line).path)) for line in notes.read_text().splitlines()]


@pytest.fixture
def launch(opened):
    with ExitStack() as stack:

        def start(*arguments, port=0):
            command = [sys.executable, "-c", WITHOUT_CONSOLE, "app", "--port", str(port), *arguments]
            process = stack.enter_context(subprocess.Popen(command))
            stack.callback(process.terminate)
            return process

        yield start


def test_opening_it_twice_gives_one_bridge_whose_page_can_quit_it(launch, opened, home):
    both = [launch(), launch()]
    eventually(lambda: len(opened()) == 2 and any(each.poll() is not None for each in both))
    assert {each.poll() for each in both} == {0, None}

    # The key is in a private file, and not among the browser's arguments, which other users can list.
    (doorway,) = set(opened())
    assert stat.S_IMODE(doorway.stat().st_mode) == 0o600
    port, key = re.search(r'url=http://127\.0\.0\.1:(\d+)/#([\w-]+)"', doorway.read_text()).groups()
    page = Page(int(port), key)
    log = page.do("log")["data"]
    assert f"ledger.db on port {port}" in log
    assert key not in log
    assert not doorway.exists()

    page.script.send({"task": "quit"})
    assert [each.wait(PATIENCE) for each in both] == [0, 0]
    page.script.close()


def test_a_failure_to_start_is_shown_in_the_browser(launch, opened):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert launch(port=taken.getsockname()[1]).wait(PATIENCE) == 1
    assert "is in use" in opened()[0].read_text()


def test_without_a_browser_it_prints_the_address_and_outlives_a_crash(opened, db):
    command = [sys.executable, "-m", "woundledger_bridge", "app", "--no-browser", "--port", "0", "--db", db]
    for _ in range(2):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            address = urlsplit([process.stdout.readline() for _ in range(2)][-1].strip())
            process.kill()
        assert json.loads(Path(f"{db}.bridge").read_text()) == {"port": address.port, "key": address.fragment}
    assert opened() == []
