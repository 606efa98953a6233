"""While a correction is held up in one campaign, the others play on, and its own clients wait their turn."""

import gc
import json
import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bridge.server.harness import AUST, LEG_HIT, PATIENCE, START, TOKEN, eventually, hello
from woundledger import Ledger
from woundledger.toolkit import restore_backup
from woundledger_bridge.cli import main
from woundledger_bridge.server.connection import Connection
from woundledger_bridge.server.long_work import is_brief
from woundledger_bridge.server.pairing import Pairing
from woundledger_bridge.server.rooms import Rooms

UNDO = {"type": "undo", "id": "long", "action": "leg"}
MISS = {"type": "miss", "target": "aust"}
USUAL_COLLECTIONS = gc.get_threshold()


class Hindrance:
    """Holds up the command "long" of a campaign, until `go_on` is set."""

    def __init__(self, bridge, script, name="keep"):
        self.go_on, begun = threading.Event(), threading.Event()
        campaign = bridge.ledger.campaign(name)
        usual = campaign.send

        def send(frame, lean):
            if b'"long"' in frame:
                begun.set()
                assert self.go_on.wait(PATIENCE * 2)
            return usual(frame, lean=lean)

        campaign.send = send
        script.send(UNDO)
        assert begun.wait(PATIENCE)


@pytest.fixture
def neighbour(bridge):
    script = bridge.join(campaign="next door")
    script.do(START, AUST)
    return script


@pytest.fixture
def hold(bridge, gm, caplog):
    """Has the GM, or the client of another campaign, begin an undo that does not end by itself."""
    held = []

    def begin(script=gm, name="keep"):
        script.do(LEG_HIT)
        script.pushed.clear()
        held.append(Hindrance(bridge, script, name))
        return held[-1].go_on

    yield begin
    for each in held:
        each.go_on.set()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def settling(monkeypatch):
    """Is set once the bridge has begun to wait for what is under way."""
    begun, usual = threading.Event(), Rooms.settle
    monkeypatch.setattr(Rooms, "settle", lambda rooms: (begun.set(), usual(rooms))[1])
    return begun


def batch(*commands):
    return {"type": "batch", "commands": commands}


@pytest.mark.parametrize("frame", [LEG_HIT, {"Type": "Miss", "Target": "aust"}, batch(LEG_HIT, MISS)])
def test_ordinary_play_goes_to_no_thread(frame):
    assert is_brief(json.dumps(frame).encode())


@pytest.mark.parametrize(
    "frame",
    [
        *({"type": kind, "action": 4} for kind in ("undo", "redo", "rewind", "choose")),
        {"type": "amend", "action": 4, "changes": {"target": "mira"}, "preview": True},
        LEG_HIT | {"before": 4},
        LEG_HIT | {"BEFORE": 4},
        batch(LEG_HIT, UNDO),
        batch(LEG_HIT | {"before": 4}),
        batch(LEG_HIT) | {"before": 4},
        batch(*[MISS] * 1000),
        batch(LEG_HIT) | {"Commands": [UNDO]},
        {"type": "history", "text": "ogre"},
        {"type": "wait", "seconds": 60},
    ],
)
def test_whatever_can_cost_as_much_as_the_campaign_is_long_goes_to_a_thread(frame):
    assert not is_brief(json.dumps(frame).encode())


def test_another_campaign_plays_corrects_and_is_joined_however_many_corrections_are_under_way(
    bridge, hold, neighbour
):
    for name in map(str, range(min(32, os.cpu_count() + 4))):  # As many as Python has threads by default.
        script = bridge.join(campaign=name)
        script.do(START, AUST)
        hold(script, name)
    neighbour.do(LEG_HIT, UNDO)
    assert bridge.join(campaign="next door").welcome["version"] == 4


def test_its_own_campaigns_commands_and_hellos_wait_and_keep_their_order(bridge, gm, hold, neighbour):
    assistant, late = bridge.join(lean=True), bridge.connect()
    go_on = hold()
    gm.send(MISS | {"id": "third"})
    for script, frame in ((assistant, MISS | {"id": "second"}), (late, hello())):
        script.send(frame)
        assert script.socket.ping().wait(PATIENCE)  # So the bridge has the frame.
        neighbour.do(MISS)
    go_on.set()
    assert [gm.reply()["id"] for _ in range(2)] == ["long", "third"]
    assert [update["rows"][-1]["id"] for update in gm.pushed] == ["long", "second", "third"]
    assert (late.reply()["result"]["version"], late.receive()["version"]) == (6, 7)
    assert assistant.reply()["result"]["number"] == 6


def test_full_garbage_collections_are_put_off_until_the_last_correction_has_ended(gm, hold, neighbour):
    go_on = hold()
    neighbour.do(LEG_HIT, UNDO, MISS)
    assert gc.get_threshold()[2] > USUAL_COLLECTIONS[2]
    go_on.set()
    gm.reply()
    eventually(lambda: gc.get_threshold() == USUAL_COLLECTIONS)


def test_a_forgotten_hit_and_its_preview_are_worked_out_beside_the_event_loop(bridge, gm):
    gm.do(LEG_HIT)
    campaign, threads = bridge.ledger.campaign("keep"), []
    usual = campaign.send
    campaign.send = lambda frame, lean: (threads.append(threading.get_ident()), usual(frame, lean=lean))[1]
    gm.do(MISS, MISS | {"before": "leg", "preview": True}, MISS | {"before": "leg"}, MISS)
    assert [each == threads[0] for each in threads] == [True, False, False, True]


def test_every_frame_is_written_by_the_event_loop(bridge, gm, monkeypatch):
    threads, usual = set(), Connection.push
    monkeypatch.setattr(
        Connection, "push", lambda *given: (threads.add(threading.get_ident()), usual(*given))
    )
    bridge.join(lean=True).do(LEG_HIT, UNDO, {"type": "follow"})
    assert len(threads) == 1


@pytest.mark.parametrize("bridge", [{"idle_seconds": 0}], indirect=True)
def test_a_correction_outlives_all_its_clients_and_the_role_of_writer_is_handed_on(
    bridge, gm, hold, neighbour
):
    writer = bridge.join(writes=True)
    go_on = hold()
    for script in (gm, writer):
        script.close()
    neighbour.do(MISS)
    back = bridge.connect()
    back.send(hello(writes=True))
    go_on.set()
    welcome = back.reply()["result"]
    assert (welcome["version"], welcome["writer"]) == (5, True)


def test_a_client_that_is_sent_away_while_it_waits_records_nothing(bridge, gm, hold, neighbour, monkeypatch):
    assistant = bridge.join()
    go_on = hold()
    assistant.send(MISS)
    assert assistant.socket.ping().wait(PATIENCE)
    monkeypatch.setattr(Pairing, "accepts", lambda _, token: token == TOKEN * 2)
    assert (assistant.receive()["version"], assistant.close_code()) == (4, 1008)
    go_on.set()
    assert bridge.join(token=TOKEN * 2).welcome["version"] == 5


def test_a_room_that_breaks_in_a_correction_acknowledges_it_and_records_nothing_that_waited(
    bridge, gm, hold, caplog
):
    assistant = bridge.join()
    go_on = hold()
    bridge.ledger.campaign("keep").update = lambda since: 1 / 0
    assistant.send(MISS)
    go_on.set()
    assert (gm.reply()["ok"], gm.close_code()) == (True, 1013)
    assert (assistant.receive()["version"], assistant.close_code()) == (4, 1013)
    assert bridge.join().welcome["version"] == 5
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_stopping_waits_for_a_correction_and_its_reply(settling, bridge, db, gm, hold):
    go_on = hold()
    bridge.ask_to_stop()
    assert settling.wait(PATIENCE)
    go_on.set()
    assert (gm.reply()["ok"], gm.close_code()) == (True, 1001)
    bridge.stop()
    with Ledger(db, read_only=True) as ledger:
        assert ledger.campaign("keep").version == 5


def test_a_restore_waits_for_a_correction_while_others_play_on(settling, bridge, db, gm, hold, neighbour):
    backup = db.with_name("backup.db")
    assert main(["backup", str(backup), "--db", str(db)]) == 0
    go_on = hold()
    with ThreadPoolExecutor() as elsewhere:
        restored = elsewhere.submit(restore_backup, backup, db)
        assert settling.wait(PATIENCE)
        neighbour.do(MISS)
        go_on.set()
        assert (gm.reply()["ok"], gm.close_code(), neighbour.close_code()) == (True, 1013, 1013)
        restored.result()
    eventually(lambda: bridge.connect().ask(hello())["ok"])
    assert bridge.join().welcome["version"] == 3
