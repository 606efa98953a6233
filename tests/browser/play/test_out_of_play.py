"""A foe of an earlier evening, whose token is on a scene that nobody is looking at."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import API, HP, SPEED, await_status, marks
from woundledger.views.in_play import RECENT

SCRIPTS = "/modules/wound-ledger/scripts"


def holds(tab, creature):
    ledger = f'(await import("{SCRIPTS}/bridge/ledger.mjs")).ledger'
    return tab.eval(f"async (uuid) => uuid in {ledger}.combatants", creature.uuid)


def open_window(tab, file, name, creature):
    window = f'(await import("{SCRIPTS}/windows/{file}.mjs")).{name}'
    tab.eval(f"async (uuid) => void new ({window})(await fromUuid(uuid)).show()", creature.uuid)


@pytest.fixture
def cellar(fight):
    return fight.table.scene("Cellar")


@pytest.fixture
def troll(fight, cellar):
    """Wounded openly in the leg and secretly in the arm, a long time ago."""
    troll = fight.table.creature("Troll", scene=cellar, hp=40, save=-20)
    fight.wound(troll, id="leg", damage=5)
    fight.wound(troll, "left_arm", "damage", secret=True)
    fight.bridge.send({"type": "batch", "commands": [{"type": "round"}] * RECENT})
    fight.wound(fight.aust)
    fight.table.writes.clear()
    fight.gm.reload()
    await_status(fight.gm, "Ready")
    fight.settle()
    assert not holds(fight.gm, troll)
    return troll


def test_it_keeps_its_effects_and_flags_and_is_not_enrolled_afresh(fight, troll):
    fight.wound(fight.corvac)
    assert troll.token_id not in fight.written_by_gms()
    assert (fight.gm.read(troll, SPEED), holds(fight.gm, troll)) == (4, False)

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


def test_its_body_view_has_the_gms_whole_truth(fight, troll):
    open_window(fight.gm, "body", "BodyWindow", troll)
    expect(fight.gm.page.locator(".wound-wounds")).to_contain_text("Left arm")


def test_its_stats_are_the_ledgers(fight, troll):
    open_window(fight.gm, "stats", "StatsWindow", troll)
    expect(fight.gm.page.locator(".wound-stats")).to_be_visible()
    assert holds(fight.gm, troll)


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
