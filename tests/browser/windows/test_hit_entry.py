"""Recording a hit by hand, and overriding stats."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, button
from tests.browser.windows.gestures import fill, open_hit_form, open_stats, press, submit, window


def test_physical_dice_decide_a_4e_hit(fight):
    gm, mira = fight.gm, fight.table.creature("Mira", owner="ben")
    form = open_hit_form(gm, mira)
    fill(form, {"Attacker": "Corvac", "Damage": 7, "Location d20": 3, "Save d20": " 9 "})
    submit(gm, form)

    [hit] = fight.rows("hit")
    assert hit["headline"] == "Corvac hits Mira"
    assert [(roll["total"], roll["given"]) for roll in hit["dice"]] == [(3, True), (9, True)]
    assert (gm.read(mira, SPEED), gm.read(mira, HP)) == (5, 41)


def test_enter_alone_records_a_hit_with_the_ledgers_dice_once(fight):
    gm = fight.gm
    button(gm.open_hud(fight.aust), "hit").dblclick()
    expect(window(gm, "Record a hit").get_by_role("button", name="Record the hit")).to_be_focused()
    gm.eval("() => [1, 2, 3].forEach(() => document.activeElement.click())")
    expect(window(gm, "Record a hit")).to_have_count(0)
    fight.settle()
    [hit] = fight.rows("hit")
    assert [roll["given"] for roll in hit["dice"]] == [False, False]


def test_the_form_follows_the_campaigns_tables(fight):
    tables = fight.bridge.send({"type": "rules"})["tables"]
    tables |= {"location_die": 6, "locations": {"tail_tip": tables["locations"]["torso"] | {"roll": [1, 6]}}}
    fight.bridge.send({"type": "tables", "tables": tables})
    fight.settle()

    form = open_hit_form(fight.gm, fight.aust)
    expect(form.get_by_label("Aimed at").locator("option")).to_have_text(["Not aimed", "Tail tip"])
    expect(form.get_by_label("Location d6")).to_be_visible()


def test_a_gurps_hit_takes_totals_or_faces(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    form = open_hit_form(gm, orc)
    fill(form, {"Damage before DR": 6, "Damage type": "Crushing (cr)", "Area 3d6": "3 + 4+4", "Part d6": 2})
    form.get_by_text("Armour and weapon").click()
    fill(form, {"DR": 4, "Armour divisor": 2})
    submit(gm, form)

    [hit] = skirmish.rows("hit")
    assert hit["command"]["dice"] == {"area": [3, 4, 4], "part": 2}
    assert (hit["result"]["location"], gm.read(orc, "system.HP.value")) == ("left_elbow", 26)


@pytest.mark.parametrize("generation", [14])
def test_an_impossible_die_is_named_and_the_form_keeps_what_was_typed(skirmish):
    form = open_hit_form(skirmish.gm, skirmish.orc)
    fill(form, {"Damage before DR": 6, "Damage type": "Cutting (cut)"})
    for typed in ["2", "19", "3 4", "3 4 7", "10.5", "ten"]:
        fill(form, {"Area 3d6": typed})
        press(form, "Record the hit")
        expect(form.get_by_role("alert")).to_contain_text(f"Area 3d6 cannot show “{typed}”")
    expect(form.get_by_label("Damage before DR")).to_have_value("6")
    assert skirmish.rows("hit") == []


def test_a_hit_entered_without_the_bridge_waits_for_it(fight):
    gm = fight.gm
    fight.stop_bridge()
    form = open_hit_form(gm, fight.aust)
    fill(form, {"Attacker": "Corvac", "Aimed at": "Left leg", "Critical hit": True})
    submit(gm, form)
    assert "waits to be recorded" in str(gm.notifications)

    fight.start_bridge()
    gm.until_read(fight.aust, SPEED, 4)


def test_namesakes_are_told_apart_by_the_targeted_token(fight):
    gm, first = fight.gm, fight.table.creature("Goblin")
    second = fight.table.another(first)
    gm.target(second)
    form = open_hit_form(gm, fight.aust)
    fill(form, {"Attacker": "Goblin (2, targeted)"})
    submit(gm, form)
    assert fight.rows("hit")[0]["command"]["attacker"] == second.uuid

    fight.wound(first)
    fight.table.another(first)
    goblins = open_hit_form(gm, fight.aust).get_by_label("Attacker").locator("option", has_text="Goblin")
    expect(goblins).to_have_text(["Goblin (new 1)", "Goblin (targeted)", "Goblin 2"])


def test_an_override_takes_the_place_of_the_sheets_stat_until_it_is_cleared(fight):
    gm, aust = fight.gm, fight.aust
    for typed, speed in [(2, 2), ("", 6)]:
        form = open_stats(gm, aust)
        expect(form.get_by_label("Speed")).to_have_attribute("placeholder", "6")
        fill(form, {"Speed": typed})
        submit(gm, form)
        gm.page.keyboard.press("Escape")
        assert (fight.bridge.combatant(aust)["stats"]["speed"], gm.read(aust, SPEED)) == (speed, 6)


def test_a_stat_that_the_ledger_refuses_is_not_kept(fight):
    form = open_stats(fight.gm, fight.aust)
    fill(form, {"Surge value": -1})
    press(form, "Save")
    expect(form.get_by_role("alert")).to_contain_text(re.compile("surge.value", re.IGNORECASE))
    assert fight.wound(fight.aust)["penalty"] == "speed"


def test_armour_typed_all_over_replaces_the_sheets(skirmish):
    gm, knight = skirmish.gm, skirmish.table.creature("Knight", hp=30, dr={"Torso": 6})
    form = open_stats(gm, knight)
    for place, shown in {"Torso": "6", "Arm": "0", "All over": "varies"}.items():
        expect(form.get_by_label(place, exact=True)).to_have_attribute("placeholder", shown)
    fill(form, {"All over": 1, "Head": 4, "Pain threshold": "High"})
    submit(gm, form)
    stats = skirmish.bridge.combatant(knight)["stats"]
    assert (stats["dr"], stats["pain_threshold"]) == ({"default": 1, "head": 4}, "high")


def test_a_gurps_hit_can_be_entered_after_a_reload_without_the_bridge(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    skirmish.stop_bridge()
    gm.reload()
    form = open_hit_form(gm, orc)
    fill(form, {"Damage before DR": 4, "Damage type": "Cutting (cut)"})
    form.get_by_label("Aimed at").select_option("torso_flesh")
    submit(gm, form)

    skirmish.start_bridge()
    gm.until_read(orc, "system.HP.value", 24)
