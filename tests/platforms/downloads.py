"""Builds each download and uses it. That takes minutes, so pytest runs this file only when it is named."""

import shutil
import struct
import subprocess
import sys
import tarfile
from contextlib import closing

import pytest

from tests.bridge.server.harness import eventually
from tests.platforms import evening
from tests.platforms.programs import CHECKOUT, PYTHON, WINDOWS, OnLinux, OnWindows, in_wine

BUILD = CHECKOUT / "bridge/download/build.py"
BUILD_SECONDS = 900
WINDOWED_SUBSYSTEM = 2


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / evening.FOLDER).mkdir()
    return folder


@pytest.fixture
def brawl(tmp_path):
    """A third rule set. A copy, because building it leaves files in its folder."""
    return shutil.copytree(CHECKOUT / "docs/examples/brawl", tmp_path / "brawl")


def use(program):
    with evening.running(program) as app:
        evening.opened(program, times=1)
        evening.play(program, app)
        assert app.address in program.run()  # Opened a second time, as by a double click.
        evening.opened(program, times=2)
        with closing(evening.pair(app)) as tab:
            assert "<html" in tab.do({"type": "replay"})["html"]
    with evening.running(program) as app:
        eventually(lambda: app.page.do("campaigns")["data"]["backups"])
    for ruleset in ("dnd4e", "gurps"):
        program.run("demo", "--ruleset", ruleset, "--html", f"{ruleset}.html")
        assert "<html" in (program.home / f"{ruleset}.html").read_text("utf-8")
    assert "brawl rules" in program.run("start", "brawl", "--campaign", "tavern")


def test_the_linux_download(home, brawl, tmp_path):
    subprocess.run([sys.executable, BUILD, "--into", tmp_path, brawl], check=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as archive:
        archive.extractall(home, filter="data")
    program = OnLinux(home, home / "WoundLedger")
    use(program)
    assert {len(line) for line in evening.opened(program, times=2)} == {1}, "The browser got our libraries."


def test_the_windows_download(home, brawl, tmp_path):
    builder = OnWindows(
        tmp_path,
        PYTHON,
        PIP_NO_INDEX="1",
        PIP_FIND_LINKS=in_wine(WINDOWS / "wheels"),
        WINEPATH=in_wine(PYTHON.parent / "Library/bin"),  # As activating this Python would.
    )
    builder.run(in_wine(BUILD), "--into", ".", in_wine(brawl), patience=BUILD_SECONDS)
    file = shutil.move(tmp_path / "WoundLedger.exe", home / "WoundLedger (1).exe")
    content = file.read_bytes()
    [header] = struct.unpack_from("<I", content, 0x3C)
    assert struct.unpack_from("<H", content, header + 92) == (WINDOWED_SUBSYSTEM,), "It would open a console."
    program = OnWindows(home, file)
    use(program)
    evening.log_in_to_windows(program)
    assert not list(home.glob("_MEI*")), "It left its unpacked files behind."
