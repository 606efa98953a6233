import sys

import pytest

from tests.bridge.server.harness import AUST, LEG_HIT, START
from woundledger_bridge.server import jobs


@pytest.fixture
def worker(monkeypatch):
    """Put a line of Python in place of the process that makes the page."""
    return lambda code: monkeypatch.setattr(jobs, "WORKER", (sys.executable, "-c", code))


@pytest.fixture
def endless(worker):
    worker("import time; time.sleep(600)")


def test_a_replay_is_a_page_of_the_campaign_as_it_stands(gm):
    gm.do(
        {"type": "enroll", "combatant": "ogre", "name": "Grimjaw", "side": "foe"},
        LEG_HIT | {"attacker": "ogre"},
    )
    for_gm = gm.do({"type": "replay"})["html"]
    for_players = gm.do({"type": "replay", "for_players": True})["html"]
    assert for_gm.lower().startswith("<!doctype html>")
    assert "Grimjaw" in for_gm
    assert "Grimjaw" not in for_players


def test_an_unknown_encounter_is_refused(gm):
    reply = gm.ask({"type": "replay", "id": "r", "encounter": 99})
    assert (reply["id"], reply["error"]["code"]) == ("r", "unknown_encounter")


def test_a_campaign_that_has_not_started_has_no_replay(bridge):
    assert bridge.join().refusal({"type": "replay"}) == "not_started"


@pytest.mark.usefixtures("endless")
def test_play_goes_on_while_a_replay_is_made_even_for_whoever_asked(gm):
    gm.send({"type": "replay", "id": "r"})
    assert gm.ask(LEG_HIT)["id"] == "leg"


@pytest.mark.usefixtures("endless")
def test_one_replay_too_many_is_refused_at_once(start_bridge):
    script = start_bridge(waiting_replays=1).join()
    script.do(START, AUST)
    script.send({"type": "replay", "id": "first"})
    reply = script.ask({"type": "replay", "id": "second"})
    assert (reply["id"], reply["error"]["code"], reply["error"]["retry"]) == ("second", "busy", True)


@pytest.mark.usefixtures("endless")
def test_a_replay_that_takes_too_long_is_given_up(start_bridge):
    script = start_bridge(replay_seconds=0.2).join()
    script.do(START)
    assert "too long" in script.ask({"type": "replay"})["error"]["message"]


def test_a_worker_that_dies_is_a_refusal(gm, worker):
    worker("raise SystemExit(3)")
    assert gm.refusal({"type": "replay"}) == "internal_error"
    assert gm.ask(LEG_HIT)["ok"]
