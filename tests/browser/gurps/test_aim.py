import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import Duel, aim, open_picker
from tests.browser.play.fight import button


def aims(duel):
    return [row["command"].get("aim") for row in duel.rows("hit")]


def attack(tab, attacker, *, hits=True):
    tab.rig(*([2, 2, 2] if hits else [6, 6, 6]))
    return tab.roll_attack(attacker)


def test_a_players_aim_costs_the_attack_and_carries_over_to_its_damage(duel):
    ann = duel.join("ann")
    aim(ann, duel.brenna, "cranium")
    assert attack(ann, duel.brenna) == -7
    duel.gm.success_roll(duel.orc, "defense")
    [blow] = ann.roll_damage(duel.brenna, 3, "cr")
    duel.gm.reload()
    duel.drop(blow, duel.orc)
    [hit] = duel.gm.wait_for(lambda: duel.rows("hit"))
    assert (hit["result"]["location"], hit["command"]["damage"]) == ("cranium", 3)


def test_an_aim_serves_every_damage_roll_of_its_attack_and_no_other(duel):
    for place, hits, damage_rolls in (("jaw", False, 1), ("neck", True, 2), (None, True, 1)):
        if place:
            aim(duel.gm, duel.brenna, place)
        attack(duel.gm, duel.brenna, hits=hits)
        duel.gm.success_roll(duel.brenna, "defense")
        for _ in range(damage_rolls):
            duel.drop(duel.gm.roll_damage(duel.brenna, 0, "cr"), duel.orc)
    assert aims(duel) == [None, "neck", "neck", None]


def test_an_aim_that_a_dodge_used_up_aims_nothing(duel):
    aim(duel.gm, duel.brenna, "head")
    duel.gm.rig(1, 1, 1)
    duel.gm.success_roll(duel.brenna, "defense")
    duel.drop(duel.gm.roll_damage(duel.brenna, 0, "cr"), duel.orc)
    assert aims(duel) == [None]


def test_the_systems_own_aim_counts_too(duel):
    for location in ("Skull", "Vitals, Heart", "Eye [imp or pi (any) only]", "(AoA: Determined)", "Tail"):
        duel.gm.aim_by_system("-7", location)
        attack(duel.gm, duel.brenna)
        duel.drop(duel.gm.roll_damage(duel.brenna, 0, "cr"), duel.orc)
    assert (aims(duel), len(duel.gm.damage_dialogs)) == (["cranium", "heart", "eye", None], 1)


def test_a_location_in_the_formula_overrules_the_aim(duel):
    aim(duel.gm, duel.brenna, "eye")
    attack(duel.gm, duel.brenna)
    duel.strike(duel.orc, 0, "cr", "Left Leg")
    assert aims(duel) == ["left_leg"]


@pytest.mark.parametrize("end", ["it is dropped", "the game's clock moves on", "ten minutes pass"])
def test_a_waiting_aim_shows_until_it_ends(duel, end):
    ann = duel.join("ann")
    aim(ann, duel.brenna, "eye")
    attack(ann, duel.brenna)
    waiting = ann.page.locator(".wound-ledger-aimed")
    expect(waiting).to_contain_text("Aimed at the eye")

    if end == "it is dropped":
        button(waiting, "dropAim").click()
    elif end == "ten minutes pass":
        ann.eval("() => void game.messages.contents.at(-1).update({ timestamp: Date.now() - 601_000 })")
    else:
        duel.gm.advance_time(3600)

    expect(waiting).to_have_count(0)
    duel.drop(ann.roll_damage(duel.brenna, 0, "cr"), duel.orc)
    assert aims(duel) == [None]


def test_a_damage_roll_shows_its_aim_which_can_be_dropped_there(duel):
    aim(duel.gm, duel.brenna, "eye")
    attack(duel.gm, duel.brenna)
    blow = duel.gm.roll_damage(duel.brenna, 0, "cr")
    button(duel.gm.page, "dropAim").nth(1).click()
    duel.table.settle()
    duel.drop(blow, duel.orc)
    assert aims(duel) == [None]


def test_one_tokens_aim_is_not_its_twins(duel):
    twin = duel.table.another(duel.orc)
    aim(duel.gm, duel.orc, "jaw")
    attack(duel.gm, duel.orc)
    for orc in (twin, duel.orc):
        duel.drop(duel.gm.roll_damage(orc, 0, "cr"), duel.brenna)
    assert aims(duel) == [None, "jaw"]


def test_a_new_aim_replaces_the_old_and_leaves_other_modifiers(duel):
    duel.gm.eval("() => GURPS.ModifierBucket.addModifier(4, 'All-out attack')")
    for place in ("heart", "heart", "knee"):
        aim(duel.gm, duel.brenna, place)
    assert duel.gm.bucket == {"All-out attack": 4, "Aimed at the knee": -5}
    picker = open_picker(duel.gm, duel.brenna)
    expect(picker.get_by_role("button", pressed=True)).to_contain_text("Knee")
    picker.get_by_role("button", name="Stop aiming").click()
    assert duel.gm.bucket == {"All-out attack": 4}


def test_the_figure_shows_the_target_and_aims_at_what_is_clicked(duel):
    ann = duel.join("ann")
    duel.strike(duel.orc, 2, "cr", "left forearm")
    ann.target(duel.orc)
    picker = open_picker(ann, duel.brenna)
    expect(picker.locator("[data-mark]")).to_have_attribute("data-region", "left_arm")
    picker.locator("[data-region=chest]").hover()
    expect(picker.locator("figcaption")).to_have_text("Torso 0")
    picker.locator("[data-region=right_hand]").click()
    assert ann.bucket == {"Aimed at the right hand": -6}


def test_the_picker_works_by_keyboard(duel):
    ann = duel.join("ann")
    ann.page.keyboard.press("Alt+KeyH")
    expect(ann.page.get_by_role("radio", name="Either")).to_be_focused()
    ann.page.keyboard.press("ArrowRight")
    expect(ann.page.locator("button[data-place=left_eye]")).to_be_visible()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        ann.page.keyboard.press(key)
    assert ann.bucket == {"Aimed at the left eye": -9}


def test_the_penalties_are_those_of_the_campaigns_tables(duel):
    ann = duel.join("ann")
    tables = duel.bridge.send({"type": "rules"})["tables"]
    tables["areas"]["head"]["aim"] = -3
    duel.send("tables", tables=tables)
    aim(ann, duel.brenna, "head")
    assert ann.bucket == {"Aimed at the head": -3}


def test_a_version_without_a_bucket_says_so_and_still_resolves_damage(gurps, bridge):
    gurps.without("GURPS.ModifierBucket")
    duel = Duel(gurps, bridge)
    assert ["the aim picker is off" in text for text in duel.gm.notifications] == [True]
    button(duel.gm.open_hud(duel.orc), "aim").click()
    duel.drop({"id": "roll", "damage": 1, "damageType": "cr", "hitlocation": "Neck"}, duel.orc)
    assert (duel.gm.page.locator("#wound-ledger-aim").count(), aims(duel)) == (0, ["neck"])
