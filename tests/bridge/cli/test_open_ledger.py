import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.sync.client import connect

from woundledger import Ledger

TOKEN = "a token for these tests alone"


@pytest.mark.parametrize(
    "words", ["status", "log", "encounters", "undo --preview", "hit aust", "enroll aust"]
)
def test_only_start_and_run_create_a_ledger(cli, db, words):
    assert cli(words).refusal == f"There is no ledger at {db}. Begin one with: woundledger start"
    assert list(db.parent.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="The data folder is moved by XDG_DATA_HOME.")
def test_the_default_ledger_is_in_the_data_folder(cli, monkeypatch):
    monkeypatch.delenv("WOUNDLEDGER_DB")
    assert "There is no ledger at" in cli("status").refusal
    assert not Path("data").exists()
    cli("start dnd4e")
    assert cli("status --db data/woundledger/ledger.db").status == 0


@pytest.mark.parametrize("words", ["status", "start dnd4e"])
def test_a_file_that_is_no_ledger_is_named_and_left_alone(cli, db, words):
    db.write_text("Notes for the next game.\n" * 50)
    assert str(db) in cli(words).refusal
    assert db.read_text() == "Notes for the next game.\n" * 50


def test_a_path_may_hold_spaces_and_signs(cli):
    cli("start dnd4e --db 'Zoë #2 100%?.db'")
    assert cli("status --db 'Zoë #2 100%?.db'").status == 0


def test_of_several_campaigns_one_must_be_named(dnd4e, monkeypatch):
    dnd4e("start dnd4e --campaign tuesday")
    assert dnd4e("status").refusal.endswith("Name one of: 'default', 'tuesday'.")
    assert dnd4e("status --json --campaign tuesday").json["combatants"] == {}
    monkeypatch.setenv("WOUNDLEDGER_CAMPAIGN", "default")
    assert dnd4e("hit aust").status == 0


@pytest.mark.parametrize("words", ["status", "hit aust"])
def test_a_misspelt_campaign_is_refused(dnd4e, words):
    assert dnd4e(words, "--campaign", "defualt").refusal == "No campaign 'defualt'. Did you mean 'default'?"


def test_a_writer_that_is_no_bridge_lets_reads_through_and_refuses_writes(dnd4e, db):
    with Ledger(db):
        assert dnd4e("status").status == 0
        assert dnd4e("hit aust").refusal.startswith("Another process is writing")


@pytest.fixture
def client(dnd4e, monkeypatch):
    """Connected to a real bridge that holds the ledger."""
    monkeypatch.setenv("WOUNDLEDGER_TOKEN", TOKEN)
    call = [sys.executable, "-m", "woundledger_bridge", "serve", "--port", "0"]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as bridge:
        try:
            port = int(re.search(rb"port (\d+)", bridge.stdout.readline())[1])
            with connect(f"ws://127.0.0.1:{port}/", proxy=None) as link:
                link.send(json.dumps({"type": "hello", "protocol": 1, "token": TOKEN, "campaign": "default"}))
                assert json.loads(link.recv(60))["ok"]
                yield link
        finally:
            bridge.terminate()


@pytest.mark.server
def test_a_verb_goes_through_the_bridge_and_its_clients_see_it(dnd4e, client, state_of):
    called = dnd4e("hit Aust --crit -d 11 -r location=3")
    assert "11 damage: 32 to 21 hit points" in called.out
    assert "woundledger choose 5 PENALTY" in called.out
    assert json.loads(client.recv(60))["combatants"]["aust"]["hp"] == state_of("aust")["hp"] == 21


@pytest.mark.server
def test_run_goes_through_the_bridge_with_the_same_output(dnd4e, client):
    script = b"""
        {"type": "hit", "target": "aust", "critical": true, "aim": "head", "id": "h"}
        {"type": "hello"
        {"type": "undo", "action": "h", "preview": true}
        {"type": "history"}
        {"type": "state"}
    """
    dnd4e("backup copy.db")
    assert dnd4e("run - --keep-going", stdin=script) == dnd4e("run - --keep-going --db copy.db", stdin=script)
    assert json.loads(client.recv(60))["pending"][0]["action"] == "h"


@pytest.mark.server
def test_a_seed_is_refused_while_the_bridge_rolls(dnd4e, client):
    assert dnd4e("run - --seed 1").refusal.startswith("--seed cannot work while the bridge")
