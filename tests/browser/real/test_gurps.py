"""What goes wrong at real tables, played with the real gurps system's formulas, dialogs and drops."""

from playwright.sync_api import expect

from tests.browser.gurps.duel import FAIL, HP, MOVE, PASS, aim
from tests.browser.play.fight import await_status, button, cards, confirm
from tests.browser.windows import gestures
from woundledger_bridge.sheets import read_sheet

AXE = 'M:"Throwing Axe"'


def test_three_rounds_with_a_wrong_hit_its_undo_and_a_replay(duel):
    alice, orc, gm = duel.alice, duel.orc, duel.gm
    ann = duel.join("ann")
    gm.start_combat({alice: 7, orc: 6})
    for place, back in [("Left Leg", "left toes"), ("Right Arm", "torso flesh"), ("Torso", "torso flesh")]:
        ann.maneuver(alice, "attack")
        ann.aim_by_system("-2", place)
        duel.swing(alice, AXE, ann)
        duel.drop(ann.roll_damage(alice, 5, "cut"), orc)
        duel.assert_agreed(alice, orc)
        duel.next_turn()
        gm.maneuver(orc, "attack")
        duel.drop(gm.roll_damage(orc, 5, "cr", hitlocation=back), alice)
        duel.assert_agreed(alice, orc)
        duel.next_turn()
    assert [row["command"]["aim"] for row in duel.rows("hit")][::2] == ["left_leg", "right_arm", "torso"]
    wrong = duel.rows("hit")[1]
    hurt = gm.read(alice, HP)
    ann.maneuver(alice, "move")
    duel.table.settle()
    assert gm.read(alice, MOVE) == 3

    # The first blow, aimed at the orc's left leg, may have found its toes too.
    button(cards(gm).filter(has_text="Orc hits Alice").filter(has_text="left toes"), "undo").click()
    confirm(gm)
    gm.until_read(alice, HP, hurt + wrong["result"]["injury"])
    duel.assert_agreed(alice, orc)
    assert gm.read(alice, MOVE) > 3

    gm.end_combat()
    duel.table.settle()
    replay = duel.table.open_replay(duel.bridge)
    expect(replay.get_by_text("Alice hits Orc").locator("visible=true").first).to_be_visible()
    expect(replay.locator("g.token:visible")).to_have_count(2)
    assert duel.rows("hit")[0]["command"]["with"] == "Throwing Axe"


def test_a_failed_attack_and_a_dodged_one_are_misses_with_their_weapon_and_roll(duel):
    duel.gm.target(duel.orc)
    duel.swing(duel.alice, AXE, faces=(6, 6, 6))
    duel.swing(duel.alice, AXE, faces=(2, 2, 3))
    duel.swing(duel.orc, "Dodge")
    duel.table.settle()
    misses = [row["command"] for row in duel.rows("miss")]
    assert [(each["with"], each["attack"]["roll"]) for each in misses] == [
        ("Throwing Axe", n) for n in (18, 7)
    ]
    assert 7 <= misses[0]["attack"]["against"] < 18


def test_every_sample_is_read_as_its_sheet_shows_it(duel):
    sheets = {
        duel.alice: (13, 17, "high"),
        duel.orc: (12, 18, "high"),
        duel.imported("Ethreti", "ethreti-zhress.gcs"): (12, 11, "low"),
        duel.imported("Tester", "test-import-character.gcs"): (14, 12, "normal"),
    }
    for creature, expected in sheets.items():
        duel.strike(creature, 1, "cr")
        stats = duel.bridge.combatant(creature)["stats"]
        assert (stats["ht"], stats["max_hp"], stats["pain_threshold"]) == expected


def test_a_major_wound_is_announced_where_the_systems_dialog_has_one(duel):
    for damage in (9, 10):
        duel.strike(duel.alice, damage, "cr")
    told = ["Major wound" in " ".join(row["result"]["reminders"]) for row in duel.rows("hit")]
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [8, 9]
    assert told == [duel.gm.eval("standin.play.isMajorWound", duel.alice, damage) for damage in (9, 10)]
    assert told == [False, True]


def test_p1_the_button_on_a_targeted_damage_roll_resolves_it(duel):
    duel.gm.target(duel.alice)
    duel.gm.roll_damage(duel.orc, 5, "cr", hitlocation="Torso")
    duel.gm.page.locator("#chat button.apply-all").click()
    duel.assert_agreed(duel.alice)
    assert (len(duel.rows("hit")), duel.gm.damage_dialogs) == (1, [])


def test_p2_p3_a_volley_is_one_card_on_one_of_twelve_tokens(duel):
    others = [duel.table.another(duel.orc) for _ in range(11)]
    duel.drop(duel.gm.roll_damage(duel.alice, [5, 5, 5], "cut", hitlocation="torso flesh"), duel.orc)
    assert [duel.gm.read(each, HP) for each in (duel.orc, *others)] == [15] + [18] * 11
    expect(cards(duel.gm)).to_have_count(1)


def test_p4_two_gms_who_drop_one_roll_record_one_hit(duel):
    assistant = duel.join("assistant")
    blow = duel.gm.roll_damage(duel.orc, 5, "cr", hitlocation="torso flesh")
    duel.table.settle()
    for tab in (duel.gm, assistant):
        tab.drop_damage(blow, duel.alice)
    duel.table.settle()
    assert (duel.gm.read(duel.alice, HP), len(duel.rows("hit"))) == (13, 1)


def test_p9_an_aimed_blow_waits_for_the_bridge(duel):
    duel.bridge.stop()
    duel.gm.reload()
    aim(duel.gm, duel.alice, "jaw")
    duel.swing(duel.alice, AXE)
    duel.drop(duel.gm.roll_damage(duel.alice, 2, "cr"), duel.orc)
    duel.bridge.start()
    await_status(duel.gm, "Ready")
    duel.assert_agreed(duel.orc)
    assert [row["result"]["location"] for row in duel.rows("hit")] == ["jaw"]


def test_p12_a_blind_damage_roll_is_a_secret(duel):
    ann = duel.join("ann")
    duel.strike(duel.orc, 5, "cr", mode="blind")
    assert ([row["players"] for row in duel.rows("hit")], cards(ann).count()) == ([None], 0)


def test_p15_a_status_that_the_gm_takes_off_is_treated(duel):
    duel.strike(duel.alice, 1, "cr", "jaw", {"knockout": PASS, "stun": FAIL})
    duel.gm.toggle_status(duel.alice, "stun", False)
    duel.assert_agreed(duel.alice)
    assert (len(duel.rows("treat")), duel.gm.statuses(duel.alice)) == (1, set())


def test_c1_c3_undoing_a_cranium_hit_takes_its_injury_and_only_its_statuses(duel):
    duel.gm.toggle_status(duel.alice, "stun", True)
    duel.strike(duel.alice, 14, "cr", "Skull")
    assert duel.gm.statuses(duel.alice) == {"stun", "disabled"}
    duel.send("undo")
    assert (duel.gm.read(duel.alice, HP), duel.gm.statuses(duel.alice)) == (17, {"stun"})


def test_c4_undoing_a_turn_of_choking_gives_back_one_hit_point(duel):
    duel.strike(duel.alice, 8, "cr", "Neck", {"throat": FAIL, "stun": PASS})
    hurt = duel.gm.read(duel.alice, HP)
    duel.send("turn", target=duel.alice.uuid, dice={"choke": FAIL})
    assert duel.gm.read(duel.alice, HP) == hurt - 1
    duel.send("undo")
    assert duel.gm.read(duel.alice, HP) == hurt
    assert ("crushed_throat", "neck") in duel.conditions(duel.alice)


def test_a_blow_that_goes_to_the_systems_dialog_has_its_injury_recorded(duel):
    duel.gm.setting("wound-ledger.resolveDamage", False)
    duel.strike(duel.alice, 6, "burn", "Vitals", damageModifier="tbb")
    duel.gm.eval("() => document.querySelector('#apply-injury-publicly').click()")
    duel.gm.until_read(duel.alice, HP, 7)
    duel.assert_agreed(duel.alice)
    assert duel.rows("hit") == []


def test_a_tight_beam_does_here_what_it_does_there(duel):
    duel.strike(duel.alice, 6, "burn", "Vitals", damageModifier="tbb")
    assert (duel.gm.read(duel.alice, HP), duel.gm.damage_dialogs) == (7, [])


def test_a_sheet_reads_the_same_from_its_file_and_through_the_systems_importer(duel):
    for file in sorted(duel.folder.glob("*.gcs")):
        duel.strike(creature := duel.imported(file.stem, file.name), 1, "cr")
        from_file = duel.bridge.send({"type": "stats", "stats": read_sheet(file).stats})["stats"]
        in_foundry = duel.bridge.combatant(creature)["stats"]
        for stat in ("body", "lacks", "tolerance", "vulnerability", "weaknesses", "damage_reduction", "st"):
            assert in_foundry.get(stat) == from_file.get(stat), (file.name, stat)
        duel.assert_agreed(creature)


def test_an_explosion_is_measured_on_the_map(duel):
    duel.gm.update_token(duel.orc, {"x": 100, "y": 100})
    duel.gm.update_token(duel.alice, {"x": 200, "y": 100})
    duel.gm.target(duel.orc)
    duel.drop(duel.gm.roll_damage(duel.orc, 6, "cr", damageModifier="ex"), duel.alice)
    assert [(row["command"]["explosion"], row["result"]["injury"]) for row in duel.rows("hit")] == [(1, 1)]


def test_a_failed_attack_hits_after_all_and_a_rewind_takes_the_tracker_along(duel):
    alice, orc, gm = duel.alice, duel.orc, duel.gm
    gm.start_combat({alice: 7, orc: 6})
    gm.maneuver(alice, "attack")
    gm.target(orc)
    gm.aim_by_system("-2", "Left Leg")
    gm.rig(6, 6, 6)
    gm.eval("standin.play.successRoll", alice, [], AXE)
    for _ in range(3):
        duel.next_turn()

    button(gm.page.locator("#chat"), "hit").click()
    gestures.fill(gestures.correction(gm), {"Damage before DR": 5, "Damage type": "Cutting (cut)"})
    gestures.confirm(gm)
    [hit] = duel.rows("hit")
    assert (hit["headline"], hit["round"], hit["command"]["aim"]) == ("Alice hits Orc", 1, "left_leg")

    gestures.press(gestures.open_ledger(gm), f"Rewind to just after #{hit['number']}")
    gestures.confirm(gm)
    duel.assert_agreed(alice, orc)
    assert (gm.eval("game.combat.round"), gm.whose_turn) == (1, "Alice")
    standing = [row["type"] for row in duel.rows("round", "turn", "hit", "wait", "treat") if row["stands"]]
    assert standing == ["turn", "hit"]
