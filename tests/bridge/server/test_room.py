"""The protocol without a socket."""

import json

import pytest

from tests.bridge.server.harness import AUST, LEG_HIT, MIRA, START
from woundledger import Ledger, Reply, StorageError
from woundledger.views.results import Problem
from woundledger_bridge.server.messages import GetReplay, Hello, Seen
from woundledger_bridge.server.room import Room


class Tab:
    def __init__(self, room, **fields):
        self.room = room
        self.frames = []
        self.sent_away = False
        room.join(self, Hello(id="1", protocol=1, token="", campaign="keep", **fields))
        self.welcome = self.frames.pop()["result"]

    def push(self, frame):
        self.frames.append(json.loads(frame))

    def send_away(self, reason):
        self.sent_away = True

    def ask(self, command):
        """The reply, with whatever came before it left in `frames`."""
        self.frames.clear()
        self.room.receive(self, json.dumps(command).encode())
        return self.frames.pop()


@pytest.fixture
def blank(db):
    with Ledger(db) as ledger:
        yield Room(ledger.campaign("keep"))


@pytest.fixture
def room(blank):
    for command in (START, AUST, MIRA):
        assert blank.campaign.send(command).ok
    return blank


def fail(error):
    def failing(*_, **__):
        raise error

    return failing


def test_hello_gives_the_campaigns_identity_head_and_whole_state(room):
    welcome, campaign = Tab(room).welcome, room.campaign
    assert (welcome["campaign"], welcome["checksum"]) == (campaign.uid, campaign.checksum())
    assert (welcome["version"], welcome["ruleset"]) == (3, "dnd4e")
    assert list(welcome["state"]["combatants"]) == list(welcome["players"]["combatants"]) == ["aust", "mira"]


def test_hello_to_a_campaign_that_has_not_started_succeeds_and_start_follows(blank):
    tab = Tab(blank)
    assert (tab.welcome["campaign"], tab.welcome["ruleset"], tab.welcome["version"]) == (None, None, 0)
    assert tab.welcome["state"] == {"combatants": {}, "pending": []}
    assert tab.ask(AUST)["error"]["code"] == "not_started"
    assert tab.ask(START)["ok"]


@pytest.mark.parametrize("version", [0, 2, 3])
def test_a_ledger_continues_any_point_of_its_own_history(room, version):
    assert Tab(room, seen=Seen(version, room.campaign.checksum(version))).welcome["continues"]


def test_a_ledger_that_is_older_than_what_was_seen_does_not_continue_it(room):
    assert not Tab(room, seen=Seen(4, room.campaign.checksum())).welcome["continues"]


def test_a_ledger_that_went_another_way_does_not_continue_what_was_seen(room):
    assert not Tab(room, seen=Seen(2, "0" * 32)).welcome["continues"]


def test_everyone_gets_the_combatants_that_changed_and_the_sender_gets_them_before_its_reply(room):
    sender, other = Tab(room), Tab(room)
    assert sender.ask(LEG_HIT)["result"]["location"] == "right_leg"
    (update,) = sender.frames
    assert (update["type"], update["version"], list(update["combatants"])) == ("update", 4, ["aust"])
    assert update["combatants"]["aust"]["effective"]["speed"] == 4
    assert other.frames == [update]


@pytest.mark.parametrize(
    "command",
    [LEG_HIT, {"type": "state"}, {"type": "undo", "preview": True}, {"type": "hit", "target": "nobody"}],
    ids=["repeat", "query", "preview", "refusal"],
)
def test_what_records_nothing_pushes_nothing(room, command):
    tab = Tab(room)
    tab.ask(LEG_HIT)
    tab.ask(command)
    assert tab.frames == []


def test_a_batch_is_one_update(room):
    tab = Tab(room)
    tab.ask({"type": "batch", "commands": [LEG_HIT, LEG_HIT | {"id": "other", "target": "mira"}]})
    assert [list(update["combatants"]) for update in tab.frames] == [["aust", "mira"]]


def test_a_client_that_has_left_gets_nothing(room):
    gone, tab = Tab(room), Tab(room)
    room.leave(gone)
    tab.ask(LEG_HIT)
    assert gone.frames == []


def test_the_first_to_offer_is_the_only_writer(room):
    tabs = [Tab(room), Tab(room, writes=True), Tab(room, writes=True)]
    assert [tab.welcome["writer"] for tab in tabs] == [False, True, False]


def test_the_longest_connected_takes_over_when_the_writer_leaves(room):
    script, first, second, third = Tab(room), *(Tab(room, writes=True) for _ in range(3))
    room.leave(first)
    assert (script.frames, second.frames, third.frames) == ([], [{"type": "writer", "writer": True}], [])


def test_nothing_changes_when_a_tab_that_does_not_write_leaves(room):
    first, second, third = (Tab(room, writes=True) for _ in range(3))
    room.leave(second)
    assert first.frames == third.frames == []


def test_a_world_that_follows_another_history_is_never_the_writer(room):
    stranger = Tab(room, writes=True, seen=Seen(99, "elsewhere"))
    rightful = Tab(room, writes=True)
    room.leave(rightful)
    assert (stranger.welcome["writer"], rightful.welcome["writer"], stranger.frames) == (False, True, [])


def test_a_second_hello_is_refused(room):
    assert Tab(room).ask({"type": "hello", "id": "2"})["error"]["code"] == "already_greeted"


def test_a_replay_is_handed_back_to_be_made_elsewhere(room):
    asked = room.receive(Tab(room), b'{"type": "replay", "id": "r", "for_players": true}')
    assert asked == GetReplay(id="r", for_players=True)


def test_a_replay_with_an_unknown_field_is_refused(room):
    assert "colour" in Tab(room).ask({"type": "replay", "colour": "red"})["error"]["message"]


def test_a_fault_in_a_command_is_a_reply_and_play_goes_on(room, monkeypatch, caplog):
    tab = Tab(room)
    with monkeypatch.context() as patched:
        patched.setattr(room.campaign, "send", fail(ZeroDivisionError()))
        reply = tab.ask(LEG_HIT)
    assert (reply["id"], reply["error"]["code"]) == ("leg", "internal_error")
    assert "ZeroDivisionError" in caplog.text
    assert tab.ask(LEG_HIT)["ok"]


def test_when_an_update_fails_the_command_is_acknowledged_and_nobody_is_left_behind_unaware(
    room, monkeypatch
):
    sender, other = Tab(room), Tab(room)
    monkeypatch.setattr(room.campaign, "update", fail(StorageError("storage", "Cannot read.")))
    assert sender.ask(LEG_HIT)["ok"]
    assert (room.is_broken, sender.sent_away, other.sent_away) == (True, True, True)


def refused(code):
    return lambda frame, lean: Reply("leg", False, error=Problem(code, "The store said no.", retry=True))


def test_a_full_disk_is_a_refusal_that_keeps_everyone_connected(room, monkeypatch, caplog):
    tab = Tab(room)
    monkeypatch.setattr(room.campaign, "send", refused("disk_full"))
    assert tab.ask(LEG_HIT)["error"]["retry"]
    assert not tab.sent_away
    assert "The store said no." in caplog.text


def test_a_campaign_that_went_to_another_bridge_sends_its_clients_away(room, monkeypatch):
    sender, other = Tab(room), Tab(room)
    monkeypatch.setattr(room.campaign, "send", refused("locked"))
    assert sender.ask(LEG_HIT)["error"]["code"] == "locked"
    assert (sender.sent_away, other.sent_away) == (True, True)


def test_what_was_recorded_elsewhere_reaches_everyone_at_the_next_hello(room, db):
    with Ledger(db, read_only=True) as behind:
        stale = Room(behind.campaign("keep"))
        early = Tab(stale)
        room.campaign.send(LEG_HIT)
        late = Tab(stale)
    assert ([update["version"] for update in early.frames], late.welcome["version"]) == ([4], 4)
