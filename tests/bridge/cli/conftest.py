import io
import json
import shlex
import shutil
import sys
from typing import NamedTuple

import pytest

from woundledger_bridge.cli import main


class Called(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def replies(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The one line of a call that exited with status 1."""
        assert (self.status, self.err.count("\n")) == (1, 1), self
        return self.err.strip().removeprefix("Error: ")


@pytest.fixture
def db(tmp_path, monkeypatch):
    """The ledger that calls use unless they name another. The working folder is the one that it is in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WOUNDLEDGER_DB", str(tmp_path / "ledger.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "120")
    for name in ("WOUNDLEDGER_CAMPAIGN", "WOUNDLEDGER_TOKEN", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "ledger.db"


@pytest.fixture
def cli(db, capsys, monkeypatch):
    """Call the command line in this process: words as typed in a shell, then any that need no quoting."""

    def call(words, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        status = main([*shlex.split(words), *map(str, more)])
        return Called(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def dnd4e_ledger(tmp_path_factory):
    path = tmp_path_factory.mktemp("dnd4e") / "ledger.db"
    for words in (
        "start dnd4e",
        "enroll aust --name Aust hp=32 speed=6 reflex=16",
        "enroll mira --name Mira hp=48 speed=5 melee_attack=9",
        "enroll corvac --name Corvac --foe hp=40 speed=6",
    ):
        assert main([*words.split(), "--db", str(path), "--campaign", "default"]) == 0
    return path


@pytest.fixture
def dnd4e(cli, db, dnd4e_ledger):
    """A 4e campaign whose next entry is number 5."""
    shutil.copy(dnd4e_ledger, db)
    return cli


@pytest.fixture
def state_of(cli):
    return lambda combatant: cli("status --json").json["combatants"][combatant]
