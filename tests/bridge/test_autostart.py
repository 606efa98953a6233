"""Windows keeps its entry in the registry, so tests/windows covers that."""

import plistlib
import shutil
import subprocess
import sys

import pytest

from woundledger_bridge import autostart

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It would change this user's registry.")


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def test_it_is_on_only_for_the_copy_that_turned_it_on(monkeypatch):
    autostart.turn(False)
    assert not autostart.is_on()
    autostart.turn(True)
    assert autostart.is_on()
    with monkeypatch.context() as moved:
        moved.setattr(sys, "executable", "/elsewhere/python")
        assert not autostart.is_on()
    autostart.turn(False)
    assert not autostart.is_on()


@pytest.mark.skipif(not shutil.which("gio"), reason="Starting a desktop entry needs GLib's gio.")
def test_a_linux_desktop_starts_a_download_from_any_folder(tmp_path, monkeypatch):
    program = tmp_path / 'Żó "$x" `a\\b`' / "Wound Ledger"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\necho "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    autostart.turn(True, ["--db", "100% mine.db"])
    entry = tmp_path / "config/autostart/woundledger.desktop"
    assert (
        subprocess.check_output(["gio", "launch", entry], text=True) == "app --no-browser --db 100% mine.db\n"
    )


def test_macos_gets_a_launch_agent(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    autostart.turn(True)
    agent = plistlib.loads((tmp_path / "Library/LaunchAgents/woundledger.plist").read_bytes())
    assert agent["RunAtLoad"]
    assert agent["ProgramArguments"][-4:] == ["-m", "woundledger_bridge", "app", "--no-browser"]
