"""Corrections in a dnd4e world: the preview, and the sheet afterwards."""

from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, SURGES, TEMP_HP, button, cards, marks, prompt
from tests.browser.windows.gestures import (
    card,
    confirm,
    consequences,
    correction,
    edit,
    fill,
    open_ledger,
    press,
    submit,
    window,
)


def struck(fight, creature, damage, verdict="hit"):
    """Corvac hits a leg, and the GM applies the damage through the game system."""
    fight.gm.attack(fight.corvac, {creature: verdict})
    fight.settle()
    fight.gm.damage(creature, damage)
    fight.settle()


def undo_on_card(tab, text):
    button(card(tab, text), "undo").click()


def test_undoing_an_overkill_restores_hit_points_and_temporary_ones_exactly(fight):
    gm, mira = fight.gm, fight.table.creature("Mira", owner="ben", hp=30, temp_hp=5)
    struck(fight, mira, 50)
    assert (gm.read(mira, HP), gm.read(mira, TEMP_HP) or 0) == (-15, 0)

    undo_on_card(gm, "hits Mira")
    expect(consequences(gm)).to_contain_text("Mira: -15 to 30 hit points, 0 to 5 temporary hit points")
    expect(correction(gm).get_by_role("checkbox", name="50 damage")).to_be_checked()
    confirm(gm)
    assert (gm.read(mira, HP), gm.read(mira, TEMP_HP)) == (30, 5)


def test_undoing_a_hit_works_the_later_healing_out_again(fight):
    gm, mira = fight.gm, fight.table.creature("Mira", owner="ben", hp=10, max_hp=48)
    struck(fight, mira, 15)
    gm.second_wind(mira)
    fight.settle()
    assert gm.read(mira, HP) == 12

    undo_on_card(gm, "hits Mira")
    confirm(gm)
    assert (gm.read(mira, HP), gm.read(mira, SURGES)) == (22, 7)


def test_a_correction_reaches_the_sheet_once_whatever_tabs_and_reloads_there_are(fight):
    gm, assistant, aust = fight.gm, fight.join("assistant"), fight.aust
    struck(fight, aust, 9)
    gm.damage(aust, 4)
    fight.settle()
    fight.table.writes.clear()

    undo_on_card(assistant, "hits Aust")
    correction(assistant).locator("button[type=submit]").dblclick()
    gm.until_read(aust, HP, 44)
    gm.reload()
    assistant.reload()
    fight.settle()

    assert gm.read(aust, HP) == 44
    assert [row["by"] for row in fight.rows("undo")] == ["Assistant"]
    assert sum("'hp': {'value'" in str(w.data) or HP in str(w.data) for w in fight.table.writes) == 1


def test_an_unticked_hit_point_entry_stays_when_its_hit_is_undone(fight):
    gm, aust = fight.gm, fight.aust
    fight.blows_land_on("right_leg")
    struck(fight, aust, 9)

    undo_on_card(gm, "hits Aust")
    correction(gm).get_by_role("checkbox", name="9 damage").uncheck()
    expect(consequences(gm)).to_have_text("Aust: speed 5 to 6.")
    expect(correction(gm).get_by_role("checkbox", name="9 damage")).not_to_be_checked()
    confirm(gm)
    assert (gm.read(aust, HP), gm.read(aust, SPEED)) == (39, 6)


def test_undoing_a_surge_gives_it_back_and_takes_back_what_it_did(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust, damage=20)
    gm.second_wind(aust)
    fight.settle()
    assert [gm.read(aust, path) for path in (HP, SURGES, SPEED)] == [40, 7, 5]

    undo_on_card(gm, "spends a surge")
    confirm(gm)
    assert [gm.read(aust, path) for path in (HP, SURGES, SPEED)] == [28, 8, 4]


def test_undoing_a_wound_puts_initiative_back_and_leaves_other_effects(fight):
    gm, aust = fight.gm, fight.aust
    gm.start_combat({fight.corvac: 20, aust: 15, fight.table.creature("Ghoul"): 14})
    gm.toggle_status(aust, "prone", True)
    fight.wound(aust, penalty="initiative")
    assert gm.turn_order == ["Corvac", "Ghoul", "Aust"]

    undo_on_card(gm, "Aust is hit")
    confirm(gm)
    assert gm.eval("game.combat.turns.map(({ initiative }) => initiative)") == [20, 15, 14]
    assert [effect["statuses"] for effect in gm.effects(aust)] == [["prone"]]


def test_one_click_turns_one_target_of_a_burst_into_a_miss_and_redo_brings_back_its_dice(fight):
    gm, ann = fight.gm, fight.join("ann")
    ghoul = fight.table.creature("Ghoul", save=-20, token={"displayName": 50})
    fight.blows_land_on("right_leg")
    ann.attack(fight.aust, {fight.corvac: "hit", ghoul: "hit"})
    expect(prompt(ann).get_by_role("group")).to_have_count(2)
    prompt(ann).get_by_role("group", name="Corvac").locator("[data-penalty=speed]").click()
    fight.settle()
    dice = [row["dice"] for row in fight.rows("hit")]

    button(card(gm, "hits Ghoul"), "missed").click()
    expect(prompt(ann)).to_have_count(0)
    for tab in (gm, ann):
        expect(card(tab, "hits Ghoul").locator("strong")).to_have_css("text-decoration-line", "line-through")
        expect(card(tab, "hits Ghoul")).to_contain_text("right leg")
        expect(card(tab, "hits Corvac").locator("strong")).to_have_css("text-decoration-line", "none")
    assert gm.read(fight.corvac, SPEED) == 5

    button(card(gm, "hits Ghoul"), "redo").click()
    confirm(gm)
    expect(prompt(ann).get_by_role("group", name="Ghoul")).to_be_visible()
    assert [row["dice"] for row in fight.rows("hit")] == dice
    expect(cards(ann)).to_have_count(1)

    prompt(ann).locator("[data-penalty=speed]").click()
    gm.until_read(ghoul, SPEED, 5)
    fight.settle()
    button(card(gm, "hits Ghoul"), "missed").click()
    gm.until_read(ghoul, SPEED, 6)
    assert marks(gm, ghoul) == {}


def test_a_rerolled_save_takes_the_wound_away_and_keeps_the_location(fight):
    gm, mira = fight.gm, fight.table.creature("Mira", owner="ben")
    location = fight.macro("hit", mira, fight.corvac, dice={"save": 3})["location"]
    assert marks(gm, mira)

    edit(gm, "hits Mira", {"Save d20": 15, "Reason (optional)": "Elven accuracy"})
    confirm(gm)
    [hit], [amendment] = fight.rows("hit"), fight.rows("amend")
    assert hit["result"] == {"location": location, "critical": False, "saved": True}
    assert amendment["command"]["changes"] == {"dice": {"save": 15}}
    assert amendment["command"]["reason"] == "Elven accuracy"
    assert (marks(gm, mira), gm.effects(mira)) == ({}, [])
    expect(card(gm, "hits Mira")).to_contain_text("saved, no wound")
    expect(cards(gm)).to_have_count(1)


def test_an_old_hit_moves_to_the_right_hero_and_frees_the_surge_spent_on_it(fight):
    gm, ann, aust, corvac = fight.gm, fight.join("ann"), fight.aust, fight.corvac
    mira = fight.table.creature("Mira", owner="ben", hp=48, save=-20)

    def next_round():
        gm.next_turn()
        gm.next_turn()
        fight.settle()

    gm.start_combat({corvac: 20, aust: 10})
    fight.wound(aust, "right_leg", "speed")
    fight.wound(aust, "torso", "fortitude")
    next_round()
    fight.wound(aust, "left_arm", "melee_attack", attacker=corvac)
    gm.damage(aust, 9)
    next_round()
    ann.consume_surge(aust)
    prompt(ann).locator("[data-penalty=melee_attack]").click()
    next_round()
    ann.attack(aust, {corvac: "miss"})
    next_round()
    [miss] = fight.rows("miss")

    edit(gm, "Corvac hits Aust", {"Target": "Mira"})
    expect(consequences(gm)).to_contain_text("Mira: 48 to 39 hit points, melee attack 7 to 5.")
    expect(consequences(gm)).to_contain_text("Aust: 39 to 48 hit points, melee attack 6 to 7")
    expect(consequences(gm)).to_contain_text("Aust's surge in round 3")
    expect(correction(gm).locator(".wound-attacks")).to_contain_text("Aust misses Corvac in round 4")
    assert gm.read(mira, HP) == 48
    confirm(gm)

    assert (gm.read(aust, HP), gm.attack_bonus(aust), gm.read(aust, SURGES)) == (48, 7, 7)
    assert (gm.read(mira, HP), gm.attack_bonus(mira)) == (39, 5)
    assert fight.rows("miss") == [miss]
    prompt(ann).locator("[data-penalty=speed]").click()
    ann.until_read(aust, SPEED, 5)


def test_a_preview_that_has_gone_stale_is_shown_anew_before_anything_is_recorded(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust, damage=10)
    undo_on_card(gm, "Aust is hit")
    expect(consequences(gm)).to_contain_text("38 to 48 hit points")
    gm.damage(aust, 5)
    fight.settle()

    correction(gm).locator("button[type=submit]").dblclick(delay=100)
    expect(correction(gm)).to_contain_text("The ledger has moved on")
    expect(consequences(gm)).to_contain_text("33 to 43 hit points")
    fight.settle()
    assert fight.rows("undo") == []
    confirm(gm)
    assert gm.read(aust, HP) == 43


def test_cancelling_a_preview_records_nothing(fight):
    fight.wound(fight.aust)
    before = fight.bridge.history()
    edit(fight.gm, "Aust is hit", {"Critical hit": False})
    expect(consequences(fight.gm)).to_contain_text("speed 4 to 5")
    press(correction(fight.gm), "Cancel")
    fight.settle()
    assert fight.bridge.history() == before


def test_the_gm_changes_a_foes_pick_its_aim_and_its_damage(fight):
    gm, aust = fight.gm, fight.aust
    fight.macro("hit", aust, fight.corvac, aim="right_leg", damage=5)
    assert gm.read(aust, SPEED) == 5

    edit(gm, "hits Aust", {"Aimed at": "Left arm", "Pick": "Athletics", "Damage": 8})
    confirm(gm)
    assert fight.bridge.combatant(aust)["penalties"] == {"athletics": 1}
    assert (gm.read(aust, SPEED), gm.read(aust, HP)) == (6, 40)
    assert marks(gm, aust) == {"left_arm": "hurt", "left_hand": "hurt"}


def test_an_impossible_die_is_named_and_cannot_be_applied(fight):
    gm = fight.gm
    fight.wound(fight.aust)
    edit(gm, "Aust is hit", {"Location d20": 21})
    press(correction(gm), "Apply the change")
    expect(correction(gm).get_by_role("alert")).to_contain_text("Location d20 cannot show “21”")
    fight.settle()
    assert fight.rows("amend") == []


def test_a_hit_moved_onto_a_hidden_token_becomes_secret(fight):
    gm = fight.gm
    fight.table.creature("Lurker", token={"hidden": True, "displayName": 50})
    fight.wound(fight.corvac)
    edit(gm, "Corvac is hit", {"Target": "Lurker"})
    confirm(gm)
    assert fight.rows("hit")[0]["command"]["secret"]
    assert "Lurker" not in str(fight.table.messages)


def test_an_action_of_a_deleted_token_can_still_be_edited(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust, attacker=fight.corvac)
    gm.delete(fight.corvac)
    fight.settle()

    edit(gm, "hits Aust", {"Critical hit": False})
    gone = correction(gm).get_by_label("Attacker").locator("optgroup[label='No longer present']")
    expect(gone.locator(":checked")).to_have_text("Corvac")
    confirm(gm)
    assert gm.read(aust, SPEED) == 5


def test_the_amount_of_applied_damage_is_edited_in_the_ledger(fight):
    gm, aust = fight.gm, fight.aust
    struck(fight, aust, 19)
    [damage] = fight.rows("adjust")
    press(open_ledger(gm), f"Edit #{damage['number']}")
    fill(correction(gm), {"Damage": 9})
    confirm(gm)
    assert gm.read(aust, HP) == 39


def test_keys_undo_and_redo_without_the_mouse(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust)
    for keys, title, speed in [("Alt+U", "Undo", 6), ("Alt+Shift+U", "Redo", 4)]:
        gm.page.keyboard.press(keys)
        expect(window(gm, title).get_by_role("button", name=title)).to_be_focused()
        gm.page.keyboard.press("Enter")
        gm.until_read(aust, SPEED, speed)
        expect(correction(gm)).to_have_count(0)


def test_a_key_with_nothing_to_do_says_so_and_a_players_does_nothing(fight):
    ann = fight.join("ann")
    fight.wound(fight.aust)
    ann.page.keyboard.press("Alt+U")
    fight.gm.page.keyboard.press("Alt+Shift+U")
    fight.settle()
    assert "There is nothing to redo." in str(fight.gm.notifications)
    assert (correction(fight.gm).count(), correction(ann).count(), ann.notifications) == (0, 0, [])


def test_a_correction_without_the_bridge_keeps_its_dialog_and_goes_through_later(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust)
    undo_on_card(gm, "Aust is hit")
    expect(consequences(gm)).to_be_visible()
    fight.stop_bridge()
    press(correction(gm), "Undo")
    expect(correction(gm).get_by_role("alert")).to_contain_text("not connected")

    fight.start_bridge()
    submit(gm, correction(gm))
    assert gm.read(aust, SPEED) == 6
