"""An assistant who is not paired works through the paired GM's tab."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import API, SPEED, await_status, button, cards, light
from tests.browser.windows.gestures import confirm, consequences, correction, headlines, open_ledger

CHANNEL = "module.wound-ledger"


@pytest.fixture
def generation():
    """The socket is the same in both."""
    return 14


def guest(fight, user="assistant"):
    """At another address, so that not even the GM's own user has the pairing."""
    tab = fight.table.join(user, origin="http://table.example")
    await_status(tab, "Ready")
    fight.settle()
    return tab


def overhear(tab):
    tab.eval(f"() => {{ window.heard = []; game.socket.on('{CHANNEL}', (said) => heard.push(said)); }}")


def preview_undo(fight, tab):
    button(cards(tab).last, "undo").click()
    expect(consequences(tab)).to_contain_text("Aust")
    fight.settle()


def test_an_assistant_reads_and_corrects_under_the_name_that_foundry_gives(fight):
    fight.wound(fight.aust)
    assistant = guest(fight)
    open_ledger(assistant)
    expect(headlines(assistant).first).to_contain_text("Aust")
    undo = {"action": fight.rows("hit")[0]["id"], "preview": True}
    assert fight.macro("undo", tab=assistant, **undo) == fight.macro("undo", **undo)

    preview_undo(fight, assistant)
    confirm(assistant)
    assert assistant.read(fight.aust, SPEED) == 6
    fight.macro("redo", tab=assistant, by="GM")
    assert fight.wound(fight.corvac, tab=assistant)["location"] == "right_leg"

    assert [row["by"] for row in fight.rows("hit", "undo", "redo")] == ["GM", *["Assistant"] * 3]
    assert fight.macro("state", tab=assistant) == fight.bridge.state()
    assert {write.user for write in fight.table.writes if write.type == "ActiveEffect"} == {"gm"}
    with pytest.raises(Exception, match="cannot show 21"):
        fight.macro("hit", fight.aust, dice={"location": 21}, tab=assistant)


def test_a_player_hears_nothing_and_is_not_heard(fight):
    ann, assistant = fight.join("ann"), guest(fight)
    for tab in (fight.gm, assistant, ann):
        overhear(tab)
    assistant.reload()
    overhear(assistant)
    fight.wound(fight.corvac, secret=True, id="the-secret-blow")
    fight.macro("undo", tab=assistant)
    fight.macro("redo", tab=assistant)
    assert "the-secret-blow" in json.dumps(assistant.eval("heard"))
    assert fight.bridge.token not in json.dumps(assistant.eval("heard"))

    # Ann sends all that the assistant sent, on a line of her own and then on the assistant's.
    said = fight.gm.eval("heard")
    assert {"seek", "open", "request"} <= {message["kind"] for message in said}
    last = said[-1]
    undo = {**last, "kind": "request", "count": last["count"] + 1, "call": 99, "command": {"type": "undo"}}
    for message in [*({**message, "line": "ann"} for message in said), undo]:
        ann.eval(f"(message) => game.socket.emit('{CHANNEL}', message)", message)
    fight.settle()
    assert ann.eval("heard") == []
    assert len(fight.rows("undo")) == 1

    demotion = [{"_id": fight.table.user_id("assistant"), "role": 1}]
    fight.table.server.write(fight.table.user_id("gm"), "update", "User", None, demotion)
    fight.settle()
    assistant.eval(f"() => void {API}.undo().catch(() => {{}})")
    fight.wound(fight.corvac, secret=True, id="a-later-blow")
    assert "a-later-blow" not in json.dumps(assistant.eval("heard"))
    assert len(fight.rows("undo")) == 1


@pytest.mark.parametrize("reaches_the_bridge", [False, True])
def test_a_correction_is_recorded_once_if_the_paired_tab_goes_in_the_middle(fight, reaches_the_bridge):
    fight.wound(fight.aust)
    gm, assistant = fight.gm, guest(fight)
    preview_undo(fight, assistant)
    if reaches_the_bridge:
        gm.eval("() => void (game.socket.emit = () => {})")
    else:
        gm.eval("standin.hold")
    correction(assistant).locator("[type=submit]").click()
    assistant.wait_for(lambda: len(fight.rows("undo")) == reaches_the_bridge)
    gm.leave()

    expect(light(assistant)).to_have_text("Waiting for the GM")
    expect(correction(assistant)).to_contain_text("not connected")
    assert fight.wound(fight.corvac, tab=assistant) is None

    fight.gm = fight.join("gm")
    await_status(assistant, "Ready")
    confirm(assistant)
    assert [row["by"] for row in fight.rows("undo")] == ["Assistant"]
    assert (assistant.read(fight.aust, SPEED), assistant.read(fight.corvac, SPEED)) == (6, 4)


def test_a_guest_recovers_from_a_lost_message_and_from_an_outage(fight):
    second = guest(fight, "gm")
    fight.gm.eval(
        """() => {
            const { emit } = game.socket;
            const dropOne = () => (game.socket.emit = emit);
            game.socket.emit = (...sent) => (sent[1].kind === "pushed" ? dropOne() : emit(...sent));
        }"""
    )
    second.eval("() => void Hooks.on('woundLedger.status', () => (window.changed = true))")
    fight.wound(fight.aust)
    second.until("window.changed")
    await_status(second, "Ready")
    expect(cards(second).last.locator("[data-wound-ledger=undo]")).to_be_visible()

    fight.stop_bridge()
    await_status(second, "HostAway")
    fight.start_bridge()
    await_status(second, "Ready")
    assert fight.macro("state", tab=second) == fight.bridge.state()


def test_a_guest_moves_to_another_tab_when_its_host_freezes(fight):
    assistant = fight.table.join("assistant", origin="http://table.example")
    await_status(assistant, "Ready")
    assistant.eval("() => void (window.setInterval = (beat) => (window.beat = beat, 0))")
    fight.gm.reload()
    assistant.until("Boolean(window.beat)")
    fight.join("gm")

    with fight.gm.held():
        assistant.eval("() => [1, 2, 3].forEach(beat)")
        await_status(assistant, "HostAway")
        assistant.eval("() => [1, 2, 3, 4].forEach(beat)")
        await_status(assistant, "Ready")
        assert assistant.eval(f"{API}.state()") == fight.bridge.state()
