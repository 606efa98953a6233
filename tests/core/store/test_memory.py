"""The core without a database."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.core.store.ledgers import OPENING, failing, hit, hits_taken, play
from woundledger import Ledger
from woundledger.store.codec import StoredRow
from woundledger.store.database import MemoryDatabase


def test_importing_the_rules_loads_no_database():
    program = """
import sys
import woundledger.rules.catalog, woundledger.engine.decide, woundledger.views.replay
print(sorted({"sqlite3", "eventsourcing"} & sys.modules.keys()))
from woundledger import Ledger
print(sorted({"sqlite3", "eventsourcing"} & sys.modules.keys()))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.splitlines() == ["[]", "['eventsourcing', 'sqlite3']"]


def test_a_ledger_in_memory_plays_as_one_in_a_file_and_writes_nothing(path, monkeypatch):
    monkeypatch.chdir(path.parent)

    def played(db):
        with Ledger(db, seed=1) as ledger:
            play(ledger.campaign("keep"), [*OPENING, *map(hit, range(1, 300)), {"type": "undo"}])
            ledger.release("keep")
            return ledger.campaigns(), hits_taken(ledger.campaign()), ledger.campaign().state()

    in_memory = played(":memory:")
    assert not list(path.parent.iterdir())
    assert in_memory[:2] == (["keep"], 298)
    assert in_memory == played(path)


def test_each_ledger_in_memory_has_its_own_campaigns_and_keeps_them_when_reopened():
    ledger = Ledger(":memory:")
    play(ledger.campaign("keep"), OPENING)
    assert Ledger(":memory:").campaigns() == []
    ledger.close()
    ledger.reopen()
    assert (ledger.location, ledger.campaign("keep").version) == (":memory:", len(OPENING))


@pytest.mark.skipif(sys.platform == "win32", reason="No file can have that name.")
def test_a_file_of_that_name_still_opens_by_its_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Ledger(Path(":memory:")) as ledger:
        play(ledger.campaign("keep"), OPENING)
    with Ledger("./:memory:") as ledger:
        assert ledger.campaigns() == ["keep"]


def test_a_taken_position_in_memory_is_a_conflict():
    database = MemoryDatabase()
    database.append("a", 1, [StoredRow("first", b"")])
    with failing("conflict"):
        database.append("a", 1, [StoredRow("second", b"")])
