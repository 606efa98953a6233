import itertools

from playwright.sync_api import expect

from tests.browser.gurps.duel import FAIL, HP, MOVE, PASS, Duel
from tests.browser.harness.creatures import listed
from tests.browser.play.fight import button, cards


def stun(duel, creature):
    duel.strike(creature, 1, "cr", "jaw", {"knockout": PASS, "stun": FAIL})


def test_undoing_a_cranium_hit_takes_only_its_own_statuses(duel):
    duel.gm.toggle_status(duel.orc, "stun", True)
    duel.strike(duel.orc, 4, "cr", "cranium")
    assert duel.gm.statuses(duel.orc) == {"stun", "disabled"}
    duel.send("undo")
    assert [effect["statuses"] for effect in duel.gm.effects(duel.orc)] == [["stun"]]
    assert duel.gm.read(duel.orc, HP) == 30


def test_a_stun_reaches_defence_rolls_once_and_stays_while_any_blow_causes_it(duel):
    stun(duel, duel.orc)
    stun(duel, duel.orc)
    assert duel.gm.success_roll(duel.orc, "defense") == -4
    duel.send("undo", action=duel.rows("hit")[0]["id"])
    assert duel.gm.statuses(duel.orc) == {"stun"}


def test_a_stun_placed_by_hand_and_ours_count_once_together(duel):
    duel.gm.toggle_status(duel.orc, "stun", True)
    stun(duel, duel.orc)
    assert duel.gm.success_roll(duel.orc, "defense") == -4
    by_hand = "(actor) => actor.effects.find(({ flags }) => !flags['wound-ledger']).delete()"
    duel.gm.eval(by_hand, duel.orc)
    duel.table.settle()
    assert (len(duel.gm.effects(duel.orc)), duel.gm.success_roll(duel.orc, "defense")) == (1, -4)


def test_a_status_that_the_gm_takes_off_is_treated_and_stays_off(duel):
    duel.strike(duel.orc, 4, "cr", "cranium")
    duel.gm.toggle_status(duel.orc, "disabled", False)
    duel.table.settle()
    duel.strike(duel.orc, 3, "cr")
    assert duel.conditions(duel.orc) == {("stunned", "cranium")}
    assert duel.gm.statuses(duel.orc) == {"stun"}


def test_only_the_second_eye_blinds(duel):
    duel.strike(duel.orc, 3, "cr", "left eye", {"knockout": PASS})
    assert duel.gm.statuses(duel.orc) == set()
    duel.strike(duel.orc, 3, "cr", "right eye", {"knockout": PASS})
    assert duel.gm.statuses(duel.orc) == {"blind"}
    assert duel.gm.roll_attack(duel.orc) == -10


def test_broken_ribs_cost_physical_skills_one_point_in_all(duel):
    for _ in range(2):
        duel.strike(duel.brenna, 6, "cr", "rib", {"rib": FAIL})
    rolls = [("hit", "melee"), ("skill", "physical"), ("skill",), ("attribute",)]
    assert [duel.gm.success_roll(duel.brenna, *tags) for tags in rolls] == [-1, -1, 0, 0]


def test_a_renamed_attack_tag_is_followed(duel):
    tags = duel.gm.eval("game.settings.get", "gurps", "use-tagged-modifiers")
    duel.gm.setting("gurps.use-tagged-modifiers", tags | {"allAttackRolls": "strike, shoot"})
    duel.strike(duel.brenna, 6, "cr", "rib", {"rib": FAIL})
    assert duel.gm.success_roll(duel.brenna, "strike", "shoot") == -1


def test_crippled_toes_limit_move_however_the_sheet_stores_it(duel):
    flying = [{"basic": 6, "default": False}, {"mode": "GURPS.moveModeAir", "basic": 12, "default": True}]
    walkers = [
        duel.table.creature("Plain", move=6),
        duel.table.creature("Typed", move="6"),
        duel.table.creature("Slow", move="2"),
        duel.table.creature("Old", source={"system": {"-=move": None}}),
        duel.table.creature("Flyer", source={"system": {"move": listed(flying)}}),
    ]
    for walker in walkers:
        duel.strike(walker, 5, "cr", "left toes")
    assert [duel.gm.read(walker, MOVE) for walker in walkers] == [3, 3, 2, 3, 12]


def test_the_limit_on_move_never_reaches_the_stored_sheet(duel):
    modes = [{"basic": 7}, {"mode": "GURPS.moveModeAir", "basic": 14, "default": False}]
    flyer = duel.table.creature("Flyer", owner="ann", source={"system": {"move": listed(modes)}})
    pick = "(actor, key) => actor.setMoveDefault(key)"
    duel.strike(flyer, 5, "cr", "left toes")
    moves = [duel.gm.read(flyer, MOVE)]
    duel.gm.eval(pick, flyer, "00001")
    moves.append(duel.gm.read(flyer, MOVE))
    duel.send("undo")
    duel.gm.eval(pick, flyer, "00000")
    assert [*moves, duel.gm.read(flyer, MOVE)] == [3, 14, 7]


def test_a_limit_that_an_earlier_release_placed_on_the_basic_rate_is_taken_off_it(duel):
    duel.strike(duel.brenna, 5, "cr", "left toes")
    [effect] = duel.gm.effects(duel.brenna)
    change = {"key": "system.move.00000.basic", "value": "3"}
    if duel.table.generation == 13:
        old = {"changes": [change | {"mode": 3}]}
    else:
        old = {"system": {"changes": [change | {"type": "downgrade"}]}}
    flags = {"wound-ledger": {"placed": {"digest": "released", "-=maxMove": None}}}
    duel.gm.leave()
    gm = duel.table.user_id("gm")
    duel.table.server.write(
        gm, "update", "ActiveEffect", duel.brenna.uuid, [{"_id": effect["_id"], "flags": flags, **old}]
    )
    tab = duel.join("gm")
    assert [tab.read(duel.brenna, path) for path in (MOVE, "system.move.00000.basic")] == [3, 6]


def test_the_limit_lasts_until_both_feet_are_treated(duel):
    for place in ("left toes", "right toes"):
        duel.strike(duel.brenna, 5, "cr", place)
    moves = []
    for name in ("Crippled: left toes", "Crippled: right toes"):
        duel.gm.eval("(actor, name) => actor.effects.getName(name).delete()", duel.brenna, name)
        duel.table.settle()
        moves.append(duel.gm.read(duel.brenna, MOVE))
    assert moves == [3, 6]


def test_an_owner_can_roll_for_an_impaired_joint(duel):
    ann = duel.join("ann")
    duel.strike(duel.brenna, 4, "cr", "left elbow")
    duel.strike(duel.brenna, 7, "cr", "right knee")
    roll = button(ann.open_hud(duel.brenna), "check")
    expect(roll).to_have_accessible_name("Roll HT to use the left elbow")
    roll.click()
    expect(cards(ann).last).to_contain_text("uses a hurt joint")
    [check] = duel.rows("check")
    assert (check["by"], [die["name"] for die in check["dice"]]) == ("Ann", ["use"])


def test_a_player_cannot_shake_off_a_stun(duel):
    ann = duel.join("ann")
    stun(duel, duel.brenna)
    ann.toggle_status(duel.brenna, "stun", False)
    ann.eval(
        "game.modules.get('wound-ledger').api.treat", {"target": duel.brenna.uuid, "condition": "stunned"}
    )
    duel.table.settle()
    assert (ann.statuses(duel.brenna), duel.rows("treat")) == ({"stun"}, [])


def test_a_player_can_stand_up(duel):
    ann = duel.join("ann")
    duel.strike(duel.brenna, 5, "cr", "left toes")
    duel.send("turn", target=duel.brenna.uuid, moved=True, dice={"fall": FAIL})
    assert ann.statuses(duel.brenna) == {"prone"}
    ann.toggle_status(duel.brenna, "kneel", True)
    duel.table.settle()
    assert ann.statuses(duel.brenna) == {"kneel"}
    assert duel.conditions(duel.brenna) == {("crippled", "left_toes")}


def test_a_second_tab_and_a_reload_write_nothing(duel):
    duel.strike(duel.brenna, 5, "cr", "left toes")
    stun(duel, duel.brenna)
    duel.table.writes.clear()
    duel.join("gm")
    duel.gm.reload()
    duel.table.settle()
    assert duel.table.writes == []


def test_a_version_without_a_status_lists_the_condition_and_says_so(gurps, bridge):
    gurps.without("status:disabled")
    duel = Duel(gurps, bridge)
    duel.strike(duel.orc, 4, "cr", "cranium")
    effects = {effect["name"]: effect["statuses"] for effect in duel.gm.effects(duel.orc)}
    assert effects == {"Stunned": ["stun"], "Unconscious": []}
    assert ["without the system's status" in text for text in duel.notices] == [True]


def test_a_crash_after_any_write_ends_with_the_blow_applied_once(duel):
    for writes in itertools.count(1):
        orc = duel.table.another(duel.orc)
        blow = duel.gm.roll_damage(duel.brenna, 4, "cr", hitlocation="cranium")
        duel.gm.crash_after(writes)
        duel.drop(blow, orc)
        crashed = duel.gm.crashed
        duel.gm.reload()
        duel.table.settle()
        assert (duel.gm.read(orc, HP), len(duel.gm.effects(orc))) == (22, 2)
        expect(cards(duel.gm)).to_have_count(writes)
        if not crashed:
            break
    assert writes > 3
