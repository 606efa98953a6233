from playwright.sync_api import expect

from tests.browser.gurps.duel import HP, Duel
from tests.browser.play.fight import await_status, cards


def test_dropped_damage_is_resolved_by_the_ledger_and_not_the_dialog(duel):
    ann = duel.join("ann")
    duel.strike(duel.orc, 9, "cut")
    assert duel.gm.read(duel.orc, HP) == duel.bridge.combatant(duel.orc)["hp"] == 20
    assert duel.gm.damage_dialogs == []
    assert duel.rows("adjust") == []
    expect(cards(duel.gm)).to_contain_text("9 cut - DR 2 = 7")
    expect(cards(ann)).to_contain_text("torso flesh")
    assert "DR 2" not in duel.table.messages[-1]["content"]


def test_the_card_carries_the_base_games_reminders(duel):
    ann = duel.join("ann")
    duel.strike(duel.brenna, 8, "cr")
    reminders = duel.rows("hit")[0]["result"]["reminders"]
    assert any("shock" in reminder.lower() for reminder in reminders)
    for tab in (duel.gm, ann):
        expect(cards(tab).locator(".wound-ledger-reminder")).to_have_text(reminders)


def test_undoing_a_blow_gives_back_exactly_its_hit_points(duel):
    duel.strike(duel.brenna, 50, "cr")
    assert duel.gm.read(duel.brenna, HP) == -20
    duel.send("undo")
    assert duel.gm.read(duel.brenna, HP) == 30


def test_armour_divisors_are_read_as_the_system_writes_them(duel):
    for divisor in (0, 2, 0.5, -1):
        duel.strike(duel.orc, 6, "cr", armorDivisor=divisor)
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [4, 5, 2, 6]


def test_the_systems_setting_switches_armour_divisors_off(duel):
    duel.gm.setting("gurps.combat-apply-divisor", False)
    for divisor in (2, -1):
        duel.strike(duel.orc, 6, "cr", armorDivisor=divisor)
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [4, 4]


def test_a_roll_lands_once_on_each_victim(duel):
    second = duel.table.another(duel.orc)
    [blow] = duel.gm.roll_damage(duel.brenna, 5, "cr", hitlocation="torso flesh")
    for victim in (duel.orc, duel.orc, second):
        duel.drop(blow, victim)
    assert [duel.gm.read(orc, HP) for orc in (duel.orc, second)] == [27, 27]
    assert duel.gm.eval(f"game.actors.getName('Orc').{HP}") == 30
    assert ["recorded already" in text for text in duel.notices] == [True]


def test_the_rest_of_a_volley_lands_as_one_card(duel):
    volley = duel.gm.roll_damage(duel.brenna, [3, 4, 5], "cr", hitlocation="torso flesh")
    duel.drop(volley[0], duel.orc)
    duel.drop(volley, duel.orc)
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [1, 2, 3]
    expect(cards(duel.gm)).to_have_count(2)


def test_the_attacker_is_the_token_that_rolled(duel):
    second = duel.table.another(duel.orc)
    duel.drop(duel.gm.roll_damage(second, 1, "cr"), duel.brenna)
    assert duel.rows("hit")[0]["command"]["attacker"] == second.uuid


def test_a_location_in_the_formula_is_the_aim(duel):
    for location in ("Skull", "right arm", "Groin", "Left Elbow", "Random"):
        duel.strike(duel.orc, 0, "cr", location)
    aims = [row["command"].get("aim") for row in duel.rows("hit")]
    assert aims == ["cranium", "right_arm", "genitals", "left_elbow", None]


def test_a_blind_damage_roll_is_a_secret_hit(duel):
    ann = duel.join("ann")
    duel.strike(duel.orc, 5, "cr", mode="blind")
    expect(cards(duel.gm)).to_have_count(1)
    assert duel.rows("hit")[0]["players"] is None
    assert cards(ann).count() == 0


def test_what_the_tables_do_not_cover_is_left_to_the_dialog(duel):
    duel.strike(duel.orc, 5, "fat")
    duel.strike(duel.orc, 5, "cr", "Antenna")
    for modifier in ("inc", "ex sur"):
        duel.strike(duel.orc, 5, "burn", damageModifier=modifier)
    assert len(duel.gm.damage_dialogs) == 4
    assert duel.rows("hit") == []


def test_shift_leaves_one_blow_to_the_dialog(duel):
    duel.gm.page.evaluate("() => document.body.dispatchEvent(new DragEvent('drop', { shiftKey: true }))")
    duel.strike(duel.orc, 5, "cr")
    duel.gm.page.evaluate("() => document.body.dispatchEvent(new DragEvent('drop'))")
    duel.strike(duel.orc, 6, "cr")
    assert len(duel.gm.damage_dialogs) == 1
    assert [row["command"]["damage"] for row in duel.rows("hit")] == [6]


def test_a_setting_leaves_every_blow_to_the_dialog(duel):
    settings = duel.gm.open_settings()
    settings.get_by_label("Resolve dropped damage").uncheck()
    settings.get_by_role("button", name="Save Changes").click()
    duel.table.settle()
    duel.strike(duel.orc, 5, "cr")
    assert (len(duel.gm.damage_dialogs), duel.rows("hit")) == (1, [])


def test_a_world_that_was_never_paired_keeps_its_dialog(gurps):
    orc = gurps.creature("Orc")
    gm = gurps.join("gm")
    gm.drop_damage(gm.roll_damage(orc, 5, "cr"), orc)
    gurps.settle()
    assert len(gm.damage_dialogs) == 1


def test_damage_waits_for_the_bridge_and_outlives_a_reload(duel):
    volley = duel.gm.roll_damage(duel.orc, [3, 4], "cr", hitlocation="torso flesh")
    duel.drop(volley[0], duel.brenna)
    duel.bridge.stop()
    duel.gm.reload()
    await_status(duel.gm, "NotRunning")
    duel.drop(volley, duel.brenna)
    assert (duel.gm.read(duel.brenna, HP), duel.gm.damage_dialogs) == (27, [])
    duel.bridge.start()
    duel.gm.reload()
    duel.gm.until_read(duel.brenna, HP, 23)
    assert len(duel.rows("hit")) == 2


def test_a_player_drops_damage_only_as_far_as_the_system_allows(duel):
    ann = duel.join("ann")
    blow = duel.gm.roll_damage(duel.orc, 4, "cr", hitlocation="torso flesh")
    ann.drop_on_sheet(blow, duel.brenna)
    duel.gm.setting("gurps.only-gms-open-add", False)
    duel.table.settle()
    duel.drop(blow, duel.brenna, ann)
    assert (duel.rows("hit"), ann.damage_dialogs) == ([], [])

    ann.drop_on_sheet(blow, duel.brenna)
    ann.drop_on_sheet(blow, duel.orc)
    duel.table.settle()
    assert [ann.read(creature, HP) for creature in (duel.brenna, duel.orc)] == [26, 30]
    assert [row["by"] for row in duel.rows("hit")] == ["Ann"]


def test_a_player_cannot_bring_their_own_dice_or_hit_another_creature(duel):
    duel.gm.setting("gurps.only-gms-open-add", False)
    ann = duel.join("ann")
    for fields in ({"target": duel.brenna.uuid, "dice": {"area": 5}}, {"target": duel.orc.uuid}):
        ann.eval("game.modules.get('wound-ledger').api.hit", {"damage": 4, "damage_type": "cr", **fields})
    duel.table.settle()
    assert duel.rows("hit") == []
    assert [message["whisper"] for message in duel.table.messages] == [[duel.table.user_id("ann")]] * 2


def test_injury_sets_off_the_systems_automatic_reeling(duel):
    duel.gm.setting("gurps.automatic-onethird", True)
    duel.strike(duel.brenna, 25, "cr")
    assert duel.gm.statuses(duel.brenna) == {"reeling"}


def test_a_version_without_the_drop_method_gets_one_notice(gurps, bridge):
    gurps.without("Actor.handleDamageDrop")
    duel = Duel(gurps, bridge)
    assert ["Record hits from the token's HUD" in text for text in duel.gm.notifications] == [True]
    hit = {"target": duel.orc.uuid, "damage": 5, "damage_type": "cr", "aim": "torso_flesh"}
    duel.gm.eval("game.modules.get('wound-ledger').api.hit", hit)
    duel.gm.until_read(duel.orc, HP, 27)
