import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import API, HP, SPEED, await_status, light


def window(tab):
    return tab.page.locator("#wound-ledger-link")


def test_pasting_what_the_bridge_printed_pairs_the_world(dnd4e, bridge):
    gm = dnd4e.join("gm")
    await_status(gm, "Unpaired")
    light(gm).click()

    for pasted, status in [
        (f"{bridge.url}#%", "BadPairing"),
        (f'\ufeff Pairing: "{bridge.pairing}"  ', "Ready"),
    ]:
        window(gm).get_by_label("Pairing string").fill(pasted)
        window(gm).get_by_label("Pairing string").press("Enter")
        await_status(gm, status)

    assert bridge.send({"type": "rules"})["options"]["foes_pick"] is True
    assert bridge.token not in str(dnd4e.writes) + window(gm).inner_html()


def test_a_wrong_token_is_named(dnd4e, bridge):
    gm = dnd4e.join("gm")
    gm.setting("wound-ledger.pairing", f"{bridge.url}#not-the-token")
    expect(light(gm)).to_have_text("Wrong token")


def test_an_https_page_keeps_ws_for_a_bridge_on_loopback(dnd4e, bridge):
    gm = dnd4e.join("gm", bridge=bridge, origin="https://table.example")
    await_status(gm, "Ready")
    bridge.stop()
    expect(light(gm)).to_have_text("No bridge")


def test_an_address_that_the_bridge_does_not_know_is_named_with_the_cure(fight):
    elsewhere = fight.table.join("assistant", bridge=fight.bridge, origin="https://table.example")
    await_status(elsewhere, "Origin")
    light(elsewhere).click()
    expect(window(elsewhere)).to_contain_text("--allow-origin https://table.example")


def test_a_missing_browser_permission_is_named(dnd4e, bridge):
    bridge.stop()
    gm = dnd4e.join("gm", origin="https://table.example")
    gm.page.context.clear_permissions()
    gm.pair(bridge)
    await_status(gm, "Permission")


def test_a_public_host_on_plain_http_is_named(dnd4e, bridge):
    bridge.stop()
    await_status(dnd4e.join("gm", bridge=bridge, origin="http://table.example"), "PlainHttp")


def test_players_never_connect(fight):
    ann = fight.table.join("ann", bridge=fight.bridge)
    with pytest.raises(Exception, match="not connected"):
        ann.eval(f"{API}.state()")
    expect(light(ann)).to_be_hidden()


def test_macros_take_tokens_and_hear_of_each_update(fight):
    fight.gm.eval("() => void Hooks.on('woundLedger.update', (update) => (window.heard = update))")
    result = fight.gm.eval(
        f"(id) => {API}.hit({{ target: canvas.tokens.get(id), dice: {{ location: 20 }}, penalty: 'will' }})",
        fight.aust.token_id,
    )

    assert result["location"] == "head"
    assert fight.gm.eval("window.heard.combatants")[fight.aust.uuid]["penalties"] == {"will": 2}
    with pytest.raises(Exception, match="cannot show 21"):
        fight.macro("hit", fight.aust, dice={"location": 21})


def empty(fight, start_bridge):
    return start_bridge()


def different(fight, start_bridge):
    other = start_bridge()
    other.send({"type": "start", "ruleset": "dnd4e"})
    other.send({"type": "enroll", "combatant": fight.aust.uuid, "stats": {"hp": 48}})
    other.send({"type": "adjust", "target": fight.aust.uuid, "hp": -30})
    return other


def older(fight, _start_bridge):
    fight.stop_bridge()
    shutil.copy(fight.bridge.folder / "backup.db", fight.bridge.db)
    return fight.bridge.start()


@pytest.mark.parametrize("ledger", [empty, different, older])
def test_a_strange_ledger_changes_no_token_until_the_gm_follows_it(fight, start_bridge, ledger):
    gm = fight.gm
    fight.macro("hit", fight.aust, dice={"save": 20}, aim="torso", penalty="athletics", damage=3)
    fight.stop_bridge()
    shutil.copy(fight.bridge.db, fight.bridge.folder / "backup.db")
    fight.start_bridge()
    fight.wound(fight.aust, damage=10)
    fight.table.writes.clear()

    stranger = ledger(fight, start_bridge)
    gm.pair(stranger)
    await_status(gm, ledger.__name__.title())
    fight.settle()
    assert fight.table.writes == []

    window(gm).get_by_role("button", name="Follow this ledger").click()
    await_status(gm, "Ready")
    fight.settle()
    assert (gm.read(fight.aust, SPEED), gm.read(fight.aust, HP)) == (6, 35)

    fight.wound(fight.aust, damage=5)
    assert (gm.read(fight.aust, SPEED), gm.read(fight.aust, HP)) == (4, 30)


def test_what_happens_beside_the_wrong_ledger_waits_for_the_right_one(fight, start_bridge):
    wrong = start_bridge()
    fight.gm.pair(wrong)
    window(fight.gm).get_by_role("button", name="Leave tokens as they are").click()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    expect(light(fight.gm)).to_have_text("Empty ledger · 1 waiting")

    fight.gm.pair(fight.bridge)
    expect(light(fight.gm)).to_have_text("Wound Ledger")
    assert len(fight.rows("hit")) == 1
