import gc
import threading
import weakref

from tests.bridge.server.harness import AUST, LEG_HIT, PATIENCE, START, eventually, hello
from woundledger import StorageError


def visit(bridge, name):
    """Play a little and leave. Gives a weak reference to the campaign."""
    script = bridge.join(campaign=name)
    script.do(START)
    campaign = weakref.ref(bridge.ledger.campaign(name))
    script.close()
    return campaign


def in_memory(campaigns):
    gc.collect()
    return sum(campaign() is not None for campaign in campaigns)


def opening_of(bridge, monkeypatch, name, hindrance):
    usual = bridge.ledger.campaign

    def campaign(asked):
        if asked == name:
            hindrance()
        return usual(asked)

    monkeypatch.setattr(bridge.ledger, "campaign", campaign)


def test_only_a_few_campaigns_without_clients_stay_in_memory(start_bridge):
    bridge = start_bridge(idle_campaigns=2, idle_seconds=3600)
    visited = [visit(bridge, f"campaign {number}") for number in range(10)]
    eventually(lambda: in_memory(visited) == 2)


def test_a_campaign_without_clients_leaves_memory_and_comes_back_whole(start_bridge):
    bridge = start_bridge(idle_seconds=0)
    visited = visit(bridge, "keep")
    eventually(lambda: not in_memory([visited]))
    assert bridge.join().welcome["ruleset"] == "dnd4e"


def test_a_campaign_that_is_taken_up_again_is_not_closed_under_its_client(start_bridge):
    bridge = start_bridge(idle_campaigns=1, idle_seconds=3600)
    visit(bridge, "keep")
    back = bridge.join()
    others = [visit(bridge, name) for name in ("second", "third")]
    eventually(lambda: in_memory(others) == 1)
    bridge.join().do(AUST)
    assert back.receive()["version"] == 2


def test_a_slow_opening_holds_up_no_other_table_and_seats_all_who_wait_together(bridge, gm, monkeypatch):
    opening, go_on = threading.Event(), threading.Event()
    opening_of(bridge, monkeypatch, "vast", lambda: (opening.set(), go_on.wait(PATIENCE * 2)))
    first, second = bridge.connect(), bridge.connect()
    for script in (first, second):
        script.send(hello(campaign="vast", writes=True))
    assert opening.wait(PATIENCE)
    assert gm.ask(LEG_HIT)["ok"]
    go_on.set()
    assert sorted(script.reply()["result"]["writer"] for script in (first, second)) == [False, True]


def test_a_campaign_that_is_taken_is_refused_alone(bridge, gm, monkeypatch):
    def taken():
        raise StorageError("locked", "Another bridge serves this campaign.")

    opening_of(bridge, monkeypatch, "taken", taken)
    script = bridge.connect()
    error = script.ask(hello(campaign="taken"))["error"]
    assert (error["code"], error["retry"], script.close_code()) == ("locked", True, 1013)
    assert gm.ask(LEG_HIT)["ok"]


def test_a_campaign_that_crashes_on_opening_is_refused_alone(bridge, gm, monkeypatch):
    opening_of(bridge, monkeypatch, "cursed", lambda: 1 / 0)
    assert bridge.connect().refusal(hello(campaign="cursed")) == "internal_error"
    assert gm.ask(LEG_HIT)["ok"]


def test_a_broken_table_is_opened_afresh_and_its_neighbour_never_notices(bridge, gm, monkeypatch):
    neighbour = bridge.join(campaign="next door")
    monkeypatch.setattr(bridge.ledger.campaign("keep"), "update", lambda since: 1 / 0)
    gm.do(LEG_HIT)
    assert gm.close_code() == 1013
    back = bridge.join()
    back.do({"type": "undo"})
    assert (back.welcome["version"], back.pushed[0]["version"]) == (4, 5)
    assert neighbour.ask(START)["ok"]
