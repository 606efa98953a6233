"""A foe of an earlier evening, whose token is on a scene that nobody is looking at."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import API, HP, SPEED, await_status, button, cards, marks
from tests.browser.windows.gestures import open_body
from woundledger.views.in_play import RECENT


@pytest.fixture
def heard():
    """What the bridge has sent to the GM's tab since it was reloaded."""
    return []


@pytest.fixture
def cellar(fight):
    return fight.table.scene("Cellar")


@pytest.fixture
def troll(fight, cellar, heard):
    """Wounded openly in the leg and secretly in the arm, a long time ago."""
    troll = fight.table.creature("Troll", scene=cellar, hp=40, save=-20)
    fight.wound(troll, id="leg", damage=5)
    fight.wound(troll, "left_arm", "damage", secret=True)
    fight.bridge.send({"type": "batch", "commands": [{"type": "round"}] * RECENT})
    fight.wound(fight.aust)
    fight.table.writes.clear()
    fight.gm.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame))
    )
    fight.gm.reload()
    await_status(fight.gm, "Ready")
    fight.settle()
    [welcome] = (json.loads(frame)["result"] for frame in heard if '"rule_sets"' in frame)
    assert list(welcome["state"]["combatants"]) == [fight.aust.uuid]
    return troll


def test_it_keeps_its_effects_and_flags_and_is_not_enrolled_afresh(fight, troll, heard):
    fight.wound(fight.corvac)
    assert troll.token_id not in fight.written_by_gms()
    assert fight.gm.read(troll, SPEED) == 4
    assert not any(troll.uuid in frame for frame in heard if frame.startswith('{"type":"update"'))

    enrolments = len(fight.rows("enroll"))
    fight.macro("adjust", troll, hp=-3)
    assert len(fight.rows("enroll")) == enrolments
    assert (fight.gm.read(troll, HP), fight.gm.read(troll, SPEED)) == (32, 4)


def test_a_correction_reaches_it_even_while_no_gm_is_there(fight, troll):
    fight.gm.leave()
    fight.bridge.send({"type": "undo", "action": "leg"})
    gm = fight.join("gm")
    assert (gm.read(troll, HP), gm.read(troll, SPEED)) == (40, 6)


def test_the_gm_sees_all_its_wounds_on_its_scene(fight, troll, cellar):
    fight.gm.view(cellar)
    fight.settle()
    assert marks(fight.gm, troll).keys() == fight.bridge.combatant(troll)["marks"].keys()
    assert "left_arm" in marks(fight.gm, troll)
    expect(open_body(fight.gm, troll).locator(".wound-wounds")).to_contain_text("Left arm")


def test_its_old_wound_can_be_edited_from_the_card(fight, troll):
    button(cards(fight.gm).first, "edit").click()
    expect(fight.gm.page.locator(".wound-edit").get_by_label("Target").locator(":checked")).to_have_text(
        "Troll"
    )


@pytest.mark.parametrize("deleted", ["scene.tokens.contents[0]", "scene"])
def test_it_retires_with_its_token_or_its_scene(fight, troll, cellar, deleted):
    fight.gm.eval(f"async (id) => {{ const scene = game.scenes.get(id); await {deleted}.delete(); }}", cellar)
    fight.settle()
    assert troll.uuid not in fight.bridge.state()["combatants"]


def test_a_macro_still_gets_whole_states(fight, troll):
    preview = fight.gm.eval(f"() => {API}.undo({{ preview: true }})")
    assert troll.uuid in preview["state"]["combatants"]
    fight.gm.eval('() => void Hooks.on("woundLedger.update", (update) => (globalThis.heard = update))')
    fight.wound(fight.aust)
    assert fight.gm.eval("() => heard.combatants") == {fight.aust.uuid: fight.bridge.combatant(fight.aust)}
