"""Corrections in a gurps world, where the ledger places the statuses and takes the hit points."""

from playwright.sync_api import expect

from tests.browser.play.fight import button
from tests.browser.windows.gestures import card, confirm, consequences, correction, edit, open_ledger, press

HP = "system.HP.value"
PASSED, FAILED = 3, 18


def knock_out(skirmish):
    """Eight injury to the cranium, which stuns and knocks out without a roll."""
    skirmish.macro("hit", skirmish.orc, aim="cranium", damage=4, damage_type="cr")
    assert {"stun", "disabled"} <= skirmish.gm.statuses(skirmish.orc)


def undo(gm, text):
    button(card(gm, text), "undo").click()
    confirm(gm)


def test_undoing_a_cranium_hit_ends_its_stun_and_knockout(skirmish):
    knock_out(skirmish)
    undo(skirmish.gm, "cranium")
    assert (skirmish.gm.statuses(skirmish.orc), skirmish.gm.read(skirmish.orc, HP)) == (set(), 30)


def test_a_stun_from_another_hit_outlasts_the_undone_one(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    knock_out(skirmish)
    skirmish.macro(
        "hit", orc, aim="nose", damage=1, damage_type="cr", dice={"knockout": PASSED, "stun": FAILED}
    )
    undo(gm, "cranium")
    assert (gm.statuses(orc), gm.read(orc, HP)) == ({"stun"}, 29)


def test_a_stun_from_another_module_outlasts_the_undone_hit(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    gm.toggle_status(orc, "stun", True)
    theirs = gm.effects(orc)
    knock_out(skirmish)
    undo(gm, "cranium")
    assert (gm.statuses(orc), gm.effects(orc)) == ({"stun"}, theirs)


def test_undoing_one_turn_of_choking_returns_one_hit_point_and_the_throat_stays_crushed(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    skirmish.macro(
        "hit", orc, aim="neck", damage=4, damage_type="cr", dice={"knockout": PASSED, "throat": FAILED}
    )
    turns = [skirmish.macro("turn", orc, dice={"choke": FAILED, "recover": FAILED}) for _ in range(2)]
    assert gm.read(orc, HP) == 22

    press(open_ledger(gm), f"Undo #{turns[0]['number']}")
    expect(consequences(gm)).to_have_text("Orc: 22 to 23 hit points.")
    confirm(gm)
    assert gm.read(orc, HP) == 23
    assert "crushed_throat" in [each["kind"] for each in skirmish.bridge.combatant(orc)["conditions"]]
    assert any("Crushed throat" in effect["name"] for effect in gm.effects(orc))


def test_damage_its_type_and_its_aim_are_edited_and_the_sheet_follows(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    skirmish.macro("hit", orc, aim="torso_flesh", damage=4, damage_type="cr", dr={"default": 1, "imp": 2})
    assert gm.read(orc, HP) == 27

    edit(gm, "Orc is hit", {"Damage before DR": 5, "Damage type": "Impaling (imp)", "Aimed at": "Lung (-3)"})
    confirm(gm)
    assert skirmish.rows("amend")[0]["command"]["changes"] == {
        "damage": 5,
        "damage_type": "imp",
        "aim": "lung",
    }
    assert gm.read(orc, HP) == 21


def test_a_rerolled_health_roll_lifts_the_status(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    skirmish.macro(
        "hit", orc, aim="nose", damage=1, damage_type="cr", dice={"knockout": PASSED, "stun": FAILED}
    )
    assert gm.statuses(orc) == {"stun"}

    edit(gm, "nose", {"Stun 3d6": "1, 2, 2"})
    expect(correction(gm).get_by_label("Knockout 3d6")).to_have_value("3")
    confirm(gm)
    assert (gm.statuses(orc), gm.read(orc, HP)) == (set(), 29)


def test_a_round_is_rewound_although_the_game_system_has_a_helper_named_round(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    gm.eval("() => Handlebars.registerHelper('round', (number) => Math.round(number))")
    gm.start_combat({orc: 20})
    gm.next_turn()
    knock_out(skirmish)
    press(open_ledger(gm), "Rewind to the start of round 2")
    confirm(gm)
    assert gm.read(orc, HP) == 30
