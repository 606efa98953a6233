from playwright.sync_api import expect

from tests.browser.harness.creatures import power
from tests.browser.play.fight import SPEED, cards, marks

TOTALS = {
    ("right_leg", "initiative"): {"system.attributes.init.value": 2},
    ("right_leg", "reflex"): {"system.defences.ref.value": 14},
    ("right_leg", "stealth"): {"system.skills.stl.total": 4},
    ("torso", "fortitude"): {"system.defences.fort.value": 13},
    ("head", "will"): {"system.defences.wil.value": 12},
    ("head", "int_skills"): {f"system.skills.{key}.total": 4 for key in ("arc", "his", "rel")},
    ("head", "wis_skills"): {f"system.skills.{key}.total": 4 for key in ("dun", "hea", "ins", "nat", "prc")},
}


def test_each_penalty_moves_the_systems_own_total(fight):
    for (location, penalty), totals in TOTALS.items():
        fight.wound(fight.aust, location, penalty)
        assert {path: fight.gm.read(fight.aust, path) for path in totals} == totals
    assert len(fight.gm.effects(fight.aust)) == 1


def test_the_cap_follows_the_normal_speed_of_a_slowed_hero(fight):
    fight.gm.toggle_status(fight.aust, "slowed", True)
    fight.wound(fight.aust)
    fight.wound(fight.aust)
    fight.gm.toggle_status(fight.aust, "slowed", False)

    assert fight.bridge.combatant(fight.aust)["stats"]["speed"] == 6
    assert fight.gm.read(fight.aust, SPEED) == 3
    assert len(fight.rows("enroll")) == 1


def test_melee_attacks_lose_exactly_the_melee_modifier(fight):
    fight.wound(fight.aust, "head", "attack_and_damage")
    fight.wound(fight.aust, "left_arm", "melee_attack")

    modifiers = fight.bridge.combatant(fight.aust)["modifiers"]
    assert (modifiers["melee_attack"], modifiers["other_attack"]) == (-3, -2)
    assert fight.gm.attack_bonus(fight.aust, "Strike") == 7 - 3
    assert fight.gm.attack_bonus(fight.aust, "Bolt") == 5 - 2


def test_a_damage_penalty_reaches_the_damage_roll(fight):
    fight.wound(fight.aust, "left_arm", "damage")
    fight.gm.rig(5)
    assert fight.gm.roll_damage(fight.aust) == 5 + 4 - 2


def test_original_bonuses_are_the_basic_attacks_or_else_the_best_powers(fight):
    best = [
        power("Jab", attack=3, damage="1d4 + 1"),
        power("Maul", attack=9, damage="(2d6 + 6)[cold]"),
        power("Spit", attack=4, damage="1d4", melee=False),
        power("Ray", attack=8, damage="1d4", melee=False),
    ]
    brute = fight.table.creature("Brute", powers=best)
    knight = fight.table.creature(
        "Knight", powers=[*best, power("Hack", attack=5, damage="d8+2", basic=True)]
    )
    fight.macro("miss", brute, knight)

    stats = [fight.bridge.combatant(each)["stats"] for each in (brute, knight)]
    assert [(s["melee_attack"], s["damage"], s["other_attack"]) for s in stats] == [(9, 6, 8), (5, 2, 8)]


def test_an_effect_that_the_gm_takes_off_is_a_treatment_and_stays_off(fight):
    fight.wound(fight.aust)
    fight.gm.eval("async (actor) => void await actor.effects.contents[0].delete()", fight.aust)
    fight.settle()
    fight.gm.reload()
    fight.settle()

    assert len(fight.rows("treat")) == 1
    assert (fight.gm.effects(fight.aust), marks(fight.gm, fight.aust)) == ([], {})


def test_an_effect_that_a_player_takes_off_comes_back(fight):
    fight.wound(fight.aust)
    fight.join("ann").eval("async (actor) => void await actor.effects.contents[0].delete()", fight.aust)
    fight.settle()

    assert fight.rows("treat") == []
    assert fight.gm.read(fight.aust, SPEED) == 4


def test_wounding_one_of_twelve_tokens_leaves_the_rest_the_base_actor_and_a_pasted_copy_clean(fight):
    goblin = fight.table.creature("Goblin", save=-20)
    others = [fight.table.another(goblin) for _ in range(11)]
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.corvac, {goblin: "hit"})
    fight.gm.damage(goblin, 5)
    fight.settle()
    pasted = fight.gm.paste(goblin)
    fight.settle()

    assert fight.gm.read(goblin, SPEED) == 5
    assert [(fight.gm.read(each, SPEED), marks(fight.gm, each)) for each in (*others, pasted)] == [
        (6, {})
    ] * 12
    base = fight.table.world.source(f"Actor.{goblin.actor_id}")
    assert (base.get("effects", []), base.get("flags", {})) == ([], {})
    assert set(fight.bridge.state()["combatants"]) == {fight.corvac.uuid, goblin.uuid}


def test_wounds_and_undo_outlive_the_chat_the_tokens_and_a_level_gained(fight):
    gm = fight.gm
    replay = {"type": "replay", "encounter": fight.bridge.send({"type": "begin"})["number"]}
    fight.wound(fight.aust, attacker=fight.corvac)
    fight.wound(fight.aust, attacker=fight.corvac)
    fight.bridge.send({"type": "end"})
    page = fight.bridge.send(replay)
    last_week = fight.rows("hit")[-1]
    then = fight.bridge.send({"type": "state", "at": last_week["id"]})

    gm.clear_chat()
    gm.delete(fight.corvac)
    gm.delete(fight.aust)
    cave = fight.table.scene("Cave")
    aust = fight.table.another(fight.aust, scene=cave)
    gm.update(aust, {"system.movement.base.base": 10})
    gm.reload()
    gm.view(cave)
    fight.settle()
    assert set(fight.bridge.state()["combatants"]) == {aust.uuid}
    assert marks(gm, aust)["right_leg"] == "severe"

    fight.wound(aust)
    assert gm.read(aust, SPEED) == 5
    assert fight.bridge.send(replay) == page
    fight.undo(last_week)
    assert gm.read(aust, SPEED) == 6
    expect(cards(gm)).to_have_count(1)
    assert fight.bridge.send({"type": "state", "at": last_week["id"]}) == then


def test_a_deleted_token_that_is_restored_takes_up_its_wounds_again(fight):
    fight.wound(fight.corvac, damage=10)
    source = fight.gm.eval("(uuid) => fromUuidSync(uuid).toObject()", fight.corvac.token_uuid)
    fight.gm.delete(fight.corvac)
    fight.settle()
    fight.gm.eval(
        "async (data) => void await canvas.scene.createEmbeddedDocuments('Token', [data], { keepId: true })",
        source,
    )
    fight.settle()

    assert fight.gm.read(fight.corvac, SPEED) == 4
    assert fight.gm.read(fight.corvac, "system.attributes.hp.value") == 30


def test_an_update_that_changes_nothing_writes_no_document(fight):
    fight.wound(fight.aust, damage=5)
    fight.macro("miss", fight.corvac, fight.aust)
    fight.table.writes.clear()

    fight.bridge.send({"type": "miss", "target": fight.aust.uuid})
    fight.bridge.send({"type": "enroll", "combatant": fight.aust.uuid, "stats": {"speed": 6}})
    fight.settle()
    fight.gm.reload()
    fight.settle()

    assert fight.table.writes == []


def test_a_bonus_that_the_system_no_longer_gives_is_left_uncapped_with_a_notice(fight):
    fight.gm.leave()
    fight.table.without("Item.getAttackBonus")
    fight.gm = fight.join("gm")
    fight.wound(fight.aust)

    assert "melee_attack" not in fight.bridge.combatant(fight.aust)["stats"]
    assert fight.gm.read(fight.aust, SPEED) == 4
    assert ["no cap" in notice for notice in fight.gm.notifications] == [True]


def test_every_stat_that_edited_tables_can_lower_is_read_from_the_sheet(fight):
    fight.wound(fight.aust)
    known = set(fight.bridge.send({"type": "rules"})["stats"])
    assert known - set(fight.bridge.combatant(fight.aust)["stats"]) <= {
        "hp",
        "max_hp",
        "temp_hp",
        "locations",
    }


def test_deleting_a_token_retires_it_once_and_without_a_complaint(fight):
    fight.wound(fight.corvac)
    fight.gm.delete(fight.corvac)
    fight.settle()
    assert (len(fight.rows("retire")), fight.gm.notifications) == (1, [])
