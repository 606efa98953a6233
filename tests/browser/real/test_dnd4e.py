"""What goes wrong at real tables, played with the real dnd4e system's cards, dialogs and buttons."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import (
    HP,
    SPEED,
    SURGES,
    TEMP_HP,
    await_status,
    button,
    cards,
    confirm,
    light,
    marks,
    prompt,
)
from tests.browser.windows import gestures


def test_three_rounds_with_a_wrong_hit_its_undo_and_a_replay(fight):
    steve, badger, gm = fight.steve, fight.badger, fight.gm
    ann = fight.join("ann")
    fight.blows_land_on("right_leg")
    gm.start_combat({steve: 18, badger: 9})
    for round_, penalty in enumerate(["speed", "reflex", "stealth"], start=1):
        ann.attack(steve, {badger: "hit"}, power=fight.SWORD)
        prompt(ann).locator(f"[data-penalty={penalty}]").click()
        fight.assert_agreed(steve, badger)
        fight.roll_and_apply(steve, badger, 1, ann)
        fight.assert_agreed(steve, badger)
        gm.next_turn()
        fight.bite("miss" if round_ == 3 else "hit")
        fight.assert_agreed(steve, badger)
        if round_ < 3:
            fight.roll_and_apply(badger, steve, 2)
            fight.assert_agreed(steve, badger)
        gm.next_turn()
    full = gm.read(steve, "system.attributes.hp.max")
    assert (gm.read(steve, HP), gm.read(badger, SPEED)) == (full - 14, 3)

    button(cards(gm).filter(has_text="Badger hits Steve").first, "undo").click()
    confirm(gm)
    gm.until_read(steve, HP, full - 7)
    fight.assert_agreed(steve, badger)
    assert sum(fight.bridge.combatant(steve)["penalties"].values()) == 1

    gm.end_combat()
    fight.settle()
    replay = fight.table.open_replay(fight.bridge)
    expect(replay.get_by_text("Steve hits Badger").locator("visible=true").first).to_be_visible()
    expect(replay.locator("g.token:visible")).to_have_count(2)
    hit, miss = (fight.rows(kind)[0]["command"] for kind in ("hit", "miss"))
    assert (hit["with"], miss["with"]) == (fight.SWORD, fight.BITE)
    assert miss["attack"]["against"] == f"AC {gm.read(steve, 'system.defences.ac.value')}"
    assert miss["attack"]["roll"] < hit["attack"]["roll"] < hit["attack"]["total"]


def test_the_stats_are_those_that_the_system_rolls_with(fight):
    fight.bite("miss")
    for creature, power in ((fight.steve, fight.SWORD), (fight.badger, fight.BITE)):
        stats = fight.bridge.combatant(creature)["stats"]
        fight.gm.rig(1)
        assert stats["damage"] == fight.gm.roll_damage(creature, power) - 1
        assert stats["save"] == fight.gm.save_bonus(creature)


def test_a_hit_wounds_once_the_systems_damage_has_bloodied_its_target(fight):
    steve, badger, gm = fight.steve, fight.badger, fight.gm
    fight.blows_land_on("right_leg")
    fight.bridge.send({"type": "tables", "options": {"wounds_on": "bloodied", "surge_eases": 2}})
    fight.bite()
    fight.roll_and_apply(badger, steve, 1)
    gm.update(steve, {HP: gm.read(steve, "system.attributes.hp.max") // 2 + 1})
    fight.bite("critical")
    assert fight.bridge.combatant(steve)["penalties"] == {}

    fight.roll_and_apply(badger, steve, 1)
    assert fight.bridge.combatant(steve)["penalties"] == {"speed": 2}
    expect(cards(gm).last).to_contain_text("speed -2")
    fight.assert_agreed(steve, badger)

    gm.second_wind(steve)
    gm.until_read(steve, SPEED, fight.bridge.combatant(steve)["stats"]["speed"])


def test_p1_a_foes_hit_takes_no_click(fight):
    fight.blows_land_on("right_leg")
    fight.bite()
    assert fight.gm.read(fight.steve, SPEED) == fight.bridge.combatant(fight.steve)["stats"]["speed"] - 1
    expect(prompt(fight.gm)).to_have_count(0)


def test_p2_c5_a_burst_is_one_card_and_one_click_makes_a_target_a_miss(fight):
    pack = [fight.badger, *(fight.table.another(fight.badger) for _ in range(4))]
    verdicts = dict(zip(pack, ["hit", "hit", "critical", "miss", "fumble"], strict=True))
    fight.gm.attack(fight.steve, verdicts, power=fight.SWORD)
    fight.settle()
    dice = [die["name"] for row in fight.rows("hit") for die in row["dice"]]
    assert (dice.count("location"), dice.count("save"), len(fight.cards)) == (3, 2, 1)
    first = fight.rows("hit")[0]

    button(cards(fight.gm), "missed").first.click()
    fight.settle()
    assert [each["target"] for each in fight.bridge.state()["pending"]] == [pack[1].uuid, pack[2].uuid]
    button(cards(fight.gm), "redo").click()
    confirm(fight.gm)
    fight.settle()
    assert (fight.rows("hit")[0]["stands"], fight.rows("hit")[0]["dice"]) == (True, first["dice"])


def test_p3_one_of_twelve_unlinked_tokens_is_wounded_alone(fight):
    others = [fight.table.another(fight.badger) for _ in range(11)]
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.steve, {fight.badger: "hit"}, power=fight.SWORD)
    prompt(fight.gm).locator("[data-penalty=speed]").click()
    fight.settle()
    pasted = fight.gm.paste(fight.badger)
    fight.settle()
    assert [fight.gm.read(each, SPEED) for each in (fight.badger, pasted, *others)] == [3] + [4] * 12


def test_p4_two_gms_and_lag_give_one_event_one_card_and_one_effect(fight):
    assistant, ann = fight.join("assistant"), fight.join("ann")
    fight.join("gm")
    fight.blows_land_on("right_leg")
    ann.attack(fight.steve, {fight.badger: "hit"}, power=fight.SWORD)
    expect(prompt(ann)).to_be_visible()
    ann.lag(0.3)
    prompt(ann).locator("[data-penalty=speed]").click(click_count=5)
    fight.gm.leave()
    assistant.until_read(fight.badger, SPEED, 3)
    fight.settle()
    assert (len(fight.rows("choose")), len(fight.cards), len(assistant.effects(fight.badger))) == (1, 1, 1)


def test_p5_p13_the_gm_answers_for_an_absent_player_and_another_player_cannot(fight):
    ann, ben = fight.join("ann"), fight.join("ben")
    fight.blows_land_on("right_leg")
    ann.attack(fight.steve, {fight.badger: "hit"}, power=fight.SWORD)
    fight.settle()
    ann.leave()
    fight.macro("choose", tab=ben, action=fight.rows("hit")[0]["id"], penalty="stealth")
    assert fight.rows("choose") == []
    fight.gm.reload()
    prompt(fight.gm).locator("[data-penalty=speed]").click()
    fight.gm.until_read(fight.badger, SPEED, 3)


def test_p6_a_leg_wound_changes_the_order_and_nobody_loses_a_turn(fight):
    fight.gm.start_combat({fight.steve: 10.5, fight.badger: 10})
    fight.wound(fight.steve, penalty="initiative")
    acted = []
    for _ in range(4):
        acted.append(fight.gm.whose_turn)
        fight.gm.next_turn()
        fight.settle()
    assert acted == ["Steve", "Badger", "Badger", "Steve"]


def test_p7_a_short_rest_is_three_surges_and_an_extended_rest_none(fight):
    ann = fight.join("ann")
    fight.wound(fight.steve, damage=36)
    fight.wound(fight.steve, "torso", "fortitude")
    ann.short_rest(fight.steve, surges=3)
    expect(prompt(ann).get_by_role("group")).to_have_count(3)
    ann.update(fight.steve, {"system.details.surgeEnv.untyped": 6})
    ann.long_rest(fight.steve, hospitable=False)
    fight.assert_agreed(fight.steve)
    most = ann.read(fight.steve, "system.details.surges.max")
    assert (len(fight.rows("surge")), ann.read(fight.steve, SURGES)) == (3, most - 6)


def test_p8_an_attack_without_a_target_or_a_verdict_is_offered(fight):
    fight.gm.attack(fight.badger, power=fight.BITE)
    fight.gm.setting("dnd4e.automationCombat", False)
    fight.gm.reload()  # The setting draws the chat again, and the system then hears each click twice.
    fight.bite()
    assert fight.rows("hit", "miss") == []
    fight.gm.target(fight.steve)
    for offer in button(fight.gm.page, "record").all():
        offer.click()
        fight.settle()
    assert [row["headline"] for row in fight.rows("hit")] == ["Badger hits Steve"] * 2


def test_p9_a_round_without_the_bridge_is_recorded_once_and_in_order(fight):
    fight.bite("miss")
    before = fight.gm.read(fight.steve, HP)
    fight.stop_bridge()
    fight.bite()
    damage = fight.roll_and_apply(fight.badger, fight.steve, 4)
    fight.gm.reload()
    expect(light(fight.gm)).to_contain_text("2")
    fight.start_bridge()
    hit, harm = fight.rows("hit", "adjust")
    assert (harm["command"]["cause"], fight.gm.read(fight.steve, HP)) == (hit["id"], before - damage)
    fight.assert_agreed(fight.steve)


def test_p10_wounds_and_undo_outlive_the_chat_the_tokens_and_a_level(fight):
    fight.blows_land_on("right_leg")
    fight.bite("critical")
    fight.gm.clear_chat()
    for creature in (fight.badger, fight.steve):
        fight.gm.delete(creature)
    cave = fight.table.scene("Cave")
    fight.steve = fight.table.another(fight.steve, scene=cave)
    fight.gm.view(cave)
    fight.gm.update(fight.steve, {"system.details.level": 4})
    fight.wound(fight.steve, penalty="stealth")
    fight.assert_agreed(fight.steve)
    fight.undo(fight.rows("hit")[0])
    fight.assert_agreed(fight.steve)
    assert fight.bridge.combatant(fight.steve)["penalties"] == {"stealth": 2}
    assert "right_leg" in marks(fight.gm, fight.steve)


def test_p11_p14_a_wrong_token_is_named_and_another_ledger_changes_nothing(fight, start_bridge):
    fight.wound(fight.steve)
    fight.table.writes.clear()
    fight.gm.setting("wound-ledger.pairing", f"{fight.bridge.url}#wrong")
    await_status(fight.gm, "WrongToken")
    fight.gm.pair(start_bridge())
    await_status(fight.gm, "Empty")
    fight.settle()
    assert fight.table.writes == []


@pytest.mark.parametrize("secrecy", ["blind roll", "hidden token"])
def test_p12_players_see_nothing_of_a_secret_attack(fight, secrecy):
    ann = fight.join("ann")
    if secrecy == "hidden token":
        fight.gm.update_token(fight.badger, {"hidden": True})
    fight.bite(mode="blind" if secrecy == "blind roll" else "public")
    assert [row["players"] for row in fight.rows("hit")] == [None]
    assert (cards(ann).count(), marks(ann, fight.steve)) == (0, {})


def test_p15_an_effect_that_the_gm_takes_off_is_treated(fight):
    fight.wound(fight.steve)
    fight.gm.eval("async (actor) => void await actor.effects.getName('Wounds').delete()", fight.steve)
    fight.assert_agreed(fight.steve)
    assert (len(fight.rows("treat")), marks(fight.gm, fight.steve)) == (1, {})


def test_p16_caps_follow_the_normal_speed_and_melee_loses_its_own_modifier(fight):
    normal = fight.gm.read(fight.steve, SPEED)
    fight.gm.toggle_status(fight.steve, "slowed", True)
    for location, penalty in [
        ("left_leg", "speed"),
        ("head", "attack_and_damage"),
        ("left_arm", "melee_attack"),
    ]:
        fight.wound(fight.steve, location, penalty)
    fight.gm.toggle_status(fight.steve, "slowed", False)
    fight.assert_agreed(fight.steve)
    assert fight.gm.read(fight.steve, SPEED) == normal - 2


def test_c1_undone_damage_gives_back_every_hit_point(fight):
    fight.gm.update(fight.steve, {HP: 30})
    fight.gm.grant_temp_hp(fight.steve, 5)
    fight.bite()
    fight.roll_and_apply(fight.badger, fight.steve, 45)
    fight.undo(fight.rows("hit")[0])
    assert [fight.gm.read(fight.steve, path) for path in (HP, TEMP_HP)] == [30, 5]


def test_c2_a_surge_after_a_mistaken_hit_heals_from_where_the_hero_was(fight):
    fight.gm.update(fight.steve, {HP: 10})
    fight.bite()
    assert fight.roll_and_apply(fight.badger, fight.steve, 10) == 15
    fight.gm.second_wind(fight.steve)
    fight.settle()
    fight.undo(fight.rows("hit")[0])
    assert fight.gm.read(fight.steve, HP) == 10 + fight.gm.read(fight.steve, "system.details.secondWindValue")


def test_c6_a_save_that_is_rolled_again_takes_the_wound_and_leaves_the_location(fight):
    fight.gm.update(fight.steve, {"system.details.saves.untyped": 0})
    fight.bite()
    [hit] = fight.rows("hit")
    for save, wounds in ((1, 1), (20, 0)):
        fight.macro("amend", action=hit["id"], changes={"dice": {"save": save}})
        fight.assert_agreed(fight.steve)
        assert len(fight.bridge.combatant(fight.steve)["wounds"]) == wounds
    assert fight.rows("hit")[0]["result"]["location"] == hit["result"]["location"]


def test_c7_c8_a_hit_moves_to_the_right_hero_and_the_history_tells_of_it(fight):
    twin = fight.sample("Stella", "steve-the-example-character", owner="ben")
    full, surges = (fight.gm.read(fight.steve, path) for path in (HP, SURGES))
    fight.blows_land_on("right_leg")
    fight.bite("miss", twin)
    fight.bite()
    damage = fight.roll_and_apply(fight.badger, fight.steve, 6)
    fight.gm.heal_menu(fight.steve)
    fight.settle()
    fight.macro("amend", action=fight.rows("hit")[0]["id"], changes={"target": twin.uuid})

    assert [fight.gm.read(each, HP) for each in (fight.steve, twin)] == [full, full - damage]
    assert fight.gm.read(fight.steve, SURGES) == surges - 1
    assert fight.gm.read(twin, SPEED) == fight.gm.read(fight.steve, SPEED) - 1
    history = fight.bridge.history(combatant=twin.uuid)["rows"]
    assert [row["by"] for row in history if row["type"] in ("hit", "amend")] == ["GM", "GM"]


@pytest.mark.parametrize("generation", [14], ids=["v14"])
def test_a_trap_attacks_and_is_attacked(fight):
    trap = fight.sample("Trap", "snappy-trappy")
    fight.gm.attack(trap, {fight.steve: "hit"}, power="Snap Shut")
    fight.gm.attack(fight.steve, {trap: "critical"}, power=fight.SWORD)
    fight.assert_agreed(fight.steve)
    assert (len(fight.rows("hit")), fight.bridge.combatant(trap)["hp"]) == (2, 10)


def test_a_miss_hits_after_all_and_a_rewind_takes_the_tracker_along(fight):
    steve, badger, gm = fight.steve, fight.badger, fight.gm
    full = gm.read(steve, HP)
    fight.blows_land_on("right_leg")
    gm.start_combat({badger: 18, steve: 9})
    fight.bite("miss")
    button(gm.page.locator("#chat"), "hit").click()
    gestures.confirm(gm)
    damage = fight.roll_and_apply(badger, steve, 2)
    [hit], [harm] = fight.rows("hit"), fight.rows("adjust")
    assert (harm["command"]["cause"], gm.read(steve, HP)) == (hit["id"], full - damage)
    for _ in range(2):
        gm.next_turn()
    fight.bite()

    gestures.press(gestures.open_ledger(gm), f"Rewind to just after #{harm['number']}")
    gestures.confirm(gm)
    fight.assert_agreed(steve, badger)
    assert (gm.eval("game.combat.round"), gm.whose_turn) == (1, "Badger")
    standing = [row["type"] for row in fight.rows("round", "turn", "hit", "adjust") if row["stands"]]
    assert standing == ["turn", "hit", "adjust"]
