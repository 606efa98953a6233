import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from woundledger_bridge.cli.app import PANELS

SUBCOMMANDS = [name for modules in PANELS.values() for names in modules.values() for name in names]
WOUNDLEDGER = [sys.executable, "-m", "woundledger_bridge"]


def test_alone_it_lists_every_subcommand(cli):
    called = cli("")
    assert called.status == 0
    assert [name for name in SUBCOMMANDS if f" {name} " not in called.out] == []


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_subcommand_has_help(cli, name):
    assert f"Usage: woundledger {name}" in cli(name, "-h").out


@pytest.mark.parametrize("words", ["", "hit", "rules", "rules show", "rules export", "rules use"])
def test_help_shows_no_flag_as_taking_a_value(cli, words):
    shown = cli(f"{words} -h").out
    assert "--help" in shown
    assert "<bool>" not in shown


def test_prints_its_version(cli):
    assert cli("--version").out == f"Wound Ledger {version('woundledger')}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("stauts", "Did you mean 'status'"),
        ("hit", "Missing argument"),
        ("hit aust --critical", "No such option"),
        ("hit aust -d lots", "--damage"),
        ("hit aust -r 12", "is no roll"),
        ("hit aust mira -r save=3", "one target at a time"),
        ("surge aust --lost --healing 3", "a lost surge"),
        ("adjust aust", "give one of"),
        ("adjust aust --damage -3", "--damage"),
        ("choose 5", "give a penalty"),
        ("amend 5", "say what changes"),
        ("amend 5 damage=1 -d 2", "damage is given twice"),
        ("start", "name the rule set"),
        ("log --for players", "needs --format"),
        ("--db x.db status", "go after the subcommand"),
        ("rewind", "either an entry or --round"),
        ("wait soon", "no length of time"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(dnd4e, words, cause):
    called = dnd4e(words)
    assert (called.status, called.out, called.err.count("\n")) == (2, "", 1)
    assert cause in called.err


def test_status_imports_neither_the_server_nor_other_subcommands(dnd4e):
    script = "import sys; from woundledger_bridge.cli import main; main(['status']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split())
    assert "woundledger_bridge.cli.status" in loaded
    assert not loaded & {
        "websockets",
        "psycopg",
        "woundledger_bridge.cli.actions",
        "woundledger_bridge.replay",
    }


@pytest.mark.parametrize("words", ["log", "status --json", "log --format csv", "--help"])
def test_a_closed_pipe_is_quiet(dnd4e, monkeypatch, words):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*WOUNDLEDGER, *words.split()], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")
def test_output_to_a_full_disk_is_one_line(dnd4e, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*WOUNDLEDGER, "status"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"Error: No space left on device.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a shell that can close standard input.")
def test_without_standard_input_there_is_nothing_to_read(dnd4e):
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *WOUNDLEDGER, "run", "-"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"Warning: There was no command to run.\n")


def test_a_windows_code_page_spells_out_what_it_lacks(dnd4e):
    dnd4e("enroll wolf --name 'Zoë 狼' hp=10")
    shown = subprocess.check_output([*WOUNDLEDGER, "status"], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Zoë \\u72fc (wolf)  ########## 10/10" in shown.decode("cp1252")
