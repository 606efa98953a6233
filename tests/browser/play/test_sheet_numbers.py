"""The numbers that are read from a dnd4e sheet are those that the system rolls with."""

import pytest

from tests.browser.play.fight import HP, SPEED, SURGES, TEMP_HP, Fight

UNTIL_MY_NEXT_TURN_ENDS = {"flags": {"dnd4e": {"effectData": {"durationType": "endOfUserTurn"}}}}


def stats(fight, creature):
    fight.macro("miss", creature)
    return fight.bridge.combatant(creature)["stats"]


def test_a_penalty_applies_also_if_foundry_shares_a_new_effects_data(dnd4e, bridge):
    dnd4e.without("Document.copiesData")
    fight = Fight(dnd4e, bridge)
    fight.wound(fight.aust)
    assert fight.gm.read(fight.aust, SPEED) == 4


def test_the_damage_bonus_counts_feats_items_and_a_versatile_weapon(fight):
    bonuses = {"power.damage.melee.feat": 1, "power.damage.global.item": 2, "power.damage.melee.item": 1}
    fight.gm.add_effect(fight.aust, bonuses)
    in_both_hands = {"system.weaponHand": "hTwo", "system.properties.ver": True}
    fight.gm.eval(
        "(actor, data) => void actor.items.getName('Sword').update(data)", fight.aust, in_both_hands
    )
    fight.gm.rig(1)
    assert fight.gm.roll_damage(fight.aust) - 1 == stats(fight, fight.aust)["damage"] == 4 + 1 + 2 + 1


def test_the_save_bonus_is_that_of_the_systems_own_save(fight):
    hero = fight.table.creature("Mira", owner="ben", source={"system": {"abilities": {"con": {"value": 16}}}})
    fight.gm.add_effect(hero, {"system.details.saves.power": 2})
    fight.gm.add_effect(hero, {"effect.save.global.power": 5, "effect.save.global.untyped": "@conMod"})
    assert stats(fight, hero)["save"] == fight.gm.save_bonus(hero) == 5 + 3


@pytest.mark.parametrize("mode", ["apply", "notify"])
def test_ongoing_damage_is_not_refunded_with_an_unrelated_hit(fight, mode):
    fight.gm.setting("dnd4e.autoDoTs", mode)
    if fight.table.generation == 13:
        burning = {"flags": {"dnd4e": {"effectData": {}, "dots": [{"amount": "5", "typesArray": ["fire"]}]}}}
    else:
        burning = {"system": {"dots": [{"amount": "5", "types": ["fire"]}]}}
    fight.gm.add_effect(fight.aust, {}, burning)
    fight.gm.start_combat({fight.corvac: 20, fight.aust: 10})
    if mode == "notify":
        fight.gm.next_turn()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    if mode == "notify":
        fight.gm.apply_from_chat(fight.aust, ".dot-report")
    else:
        fight.gm.next_turn()
    fight.settle()

    fight.undo(fight.rows("hit")[0])
    assert fight.gm.read(fight.aust, HP) == 43


def test_the_gm_is_told_once_of_a_penalty_that_the_sheet_shuts_out(fight):
    fight.wound(fight.aust, "torso", "fortitude")
    fight.gm.update(fight.aust, {"system.movement.walk.formula": "6"})
    fight.wound(fight.aust)
    fight.wound(fight.aust, "head", "will")
    assert fight.gm.read(fight.aust, SPEED) == 6
    assert [text.split(" does not")[0] for text in fight.gm.notifications] == ["Aust's speed penalty of -2"]

    fight.gm.update(fight.aust, {"system.defences.wil.absolute": 14})
    fight.settle()
    assert "penalty of -2 to will does not reach the sheet" in fight.gm.notifications[1]


def test_a_slowed_heros_speed_penalty_raises_no_alarm(fight):
    fight.gm.toggle_status(fight.aust, "slowed", True)
    fight.wound(fight.aust)
    assert fight.gm.notifications == []


def test_a_hazard_without_hit_points_has_none_in_the_ledger(fight):
    hazard = {"type": "Hazard", "system": {"attributes": {"hp": {"value": 10, "max": 10, "none": True}}}}
    pit = fight.table.place("Pit", hazard)
    fight.macro("hit", pit, damage=4)
    assert (fight.bridge.combatant(pit)["hp"], fight.gm.read(pit, HP)) == (None, 10)


def test_undoing_an_extended_rest_takes_back_all_that_it_gave(fight):
    fight.gm.damage(fight.aust, 30)
    fight.gm.short_rest(fight.aust, surges=2)
    fight.gm.grant_temp_hp(fight.aust, 3)
    fight.gm.long_rest(fight.aust)
    fight.settle()
    pools = (HP, TEMP_HP, SURGES)
    assert [fight.gm.read(fight.aust, path) for path in pools] == [48, None, 8]
    fight.macro("undo")
    assert [fight.gm.read(fight.aust, path) for path in pools] == [42, 3, 6]


def test_no_penalty_ends_up_in_the_stored_sheet(fight):
    for location, penalty in [("left_leg", "speed"), ("left_leg", "initiative"), ("head", "will")]:
        fight.wound(fight.aust, location, penalty, damage=10)
    fight.wound(fight.aust, "head", "int_skills")
    fight.table.writes.clear()
    for deed in (fight.gm.second_wind, fight.gm.heal_menu, fight.gm.short_rest, fight.gm.long_rest):
        deed(fight.aust)
    fight.settle()
    written = str([write.data for write in fight.table.writes if write.type == "Actor"])
    assert "surges" in written
    assert not any(
        field in written for field in ("'untyped'", "'movement'", "'defences'", "'skills'", "'init'")
    )


@pytest.mark.parametrize("generation", [13], ids=["v13"])
@pytest.mark.parametrize("move", ["drops from 15 to 11", "rises from last place"])
def test_an_effect_until_the_end_of_the_next_turn_follows_a_change_of_initiative(fight, move):
    hero = fight.table.creature("Mira", owner="ben", initiative=8)
    drops = move.startswith("drops")
    if not drops:
        for _ in range(2):
            fight.wound(hero, penalty="initiative")
    fight.gm.start_combat(
        {fight.aust: 20, hero: 15, fight.corvac: 13} if drops else {fight.aust: 20, fight.corvac: 7, hero: 5}
    )
    while fight.gm.whose_turn != "Mira":
        fight.gm.next_turn()
    fight.gm.add_effect(hero, {}, {"name": "Buff", "origin": hero.uuid, **UNTIL_MY_NEXT_TURN_ENDS})
    if drops:
        for _ in range(2):
            fight.wound(hero, penalty="initiative")
    else:
        fight.macro("treat", hero)

    buffed_in = []
    for _ in range(7):
        fight.gm.next_turn()
        fight.settle()
        if "Buff" in [effect["name"] for effect in fight.gm.effects(hero)]:
            buffed_in.append(fight.gm.whose_turn)
    assert buffed_in == (["Corvac", "Aust", "Corvac", "Mira"] if drops else ["Aust", "Mira"])
