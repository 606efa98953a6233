import pytest

from tests.browser.gurps.duel import HP, Duel
from tests.browser.harness.creatures import listed


def enrolled(duel, **stats):
    creature = duel.table.creature("Stranger", **stats)
    duel.strike(creature, 0, "cr")
    return duel.bridge.combatant(creature)["stats"]


def test_health_and_hit_points_are_read_from_text(duel):
    stats = enrolled(duel, source={"system": {"attributes": {"HT": {"import": "13"}}, "HP": {"max": "17"}}})
    assert (stats["ht"], stats["max_hp"]) == (13, 17)


def test_armour_is_read_by_location_and_damage_type(duel):
    dr = enrolled(duel, dr={"Torso": (4, {"cr": 2, "undefined": 9}), "Left Arm": "5/3", "Foot": 1})["dr"]
    assert dr["torso"] == dr["abdomen"] == {"default": 4, "cr": 2}
    assert [dr.get(place, 0) for place in ("left_arm", "right_arm", "left_hand", "toes")] == [5, 0, 0, 1]


def test_a_sheets_finer_locations_win_over_its_coarser_ones(duel):
    finer = {"00020": {"where": "Abdomen", "import": 1}, "00021": {"where": "Left Hand", "import": 6}}
    finer = {key: {"dr": None, **location} for key, location in finer.items()}
    dr = enrolled(duel, dr={"Torso": 4, "Hand": 2}, source={"system": {"hitlocations": finer}})["dr"]
    assert [dr[place] for place in ("torso", "abdomen", "right_hand", "left_fingers")] == [4, 1, 2, 6]


def test_the_skulls_own_two_count_once_whether_or_not_the_sheet_has_them(duel):
    for skull in (0, 2, 6):
        duel.strike(duel.table.creature("Stranger", dr={"Skull": skull}), 7, "cr", "Skull")
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [20, 20, 4]


def test_locations_are_found_under_other_spellings(duel):
    duel.gm.eval("() => { game.i18n.translations.GURPS.hitLocationTorso = 'Tronco'; }")
    renamed = {"00000": {"where": "Eyes"}, "00005": {"where": "Tronco"}, "00011": {"where": "neck*"}}
    dr = enrolled(duel, dr={"Eye": 1, "Torso": 2, "Neck": 3}, source={"system": {"hitlocations": renamed}})[
        "dr"
    ]
    assert (dr["eye"], dr["torso"], dr["neck"]) == (1, 2, 3)


def test_a_chest_row_covers_the_ribs_and_a_sheet_without_a_neck_lends_it_the_torsos(duel):
    renamed = {"00005": {"where": "Chest"}, "00011": {"where": "Collar"}}
    stranger = duel.table.creature("Stranger", dr={"Torso": 6}, source={"system": {"hitlocations": renamed}})
    for place in ("rib", "neck"):
        duel.strike(stranger, 6, "cut", place)
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [0, 0]


def test_what_was_not_understood_is_said_once_for_all_tokens_of_an_actor(duel):
    stranger = duel.table.creature("Stranger", dr={"Torso": "thick"})
    for each in (stranger, duel.table.another(stranger)):
        duel.strike(each, 1, "cr")
    assert duel.notices == ["Stranger: Torso has DR thick, which is no plain number: taken as 0."]


def test_pain_threshold_is_found_in_any_container(duel):
    folded = {"name": "Race", "collapsed": listed([{"name": "low pain threshold"}])}
    nested = {"name": "Template", "contains": listed([{"name": "High Pain Threshold (Racial)"}])}
    found = [enrolled(duel, traits=[trait])["pain_threshold"] for trait in (folded, nested, "Fit")]
    assert found == ["low", "high", "normal"]


def test_only_a_sheet_that_says_so_is_not_male(duel):
    assert [enrolled(duel, gender=text)["male"] for text in ("Female", " f", "Male", "")] == [
        False,
        False,
        True,
        True,
    ]


def test_new_armour_enrols_again_and_the_same_armour_does_not(duel):
    duel.strike(duel.orc, 6, "cr")
    duel.strike(duel.orc, 6, "cr")
    assert len(duel.rows("enroll")) == 2
    duel.gm.update(duel.orc, {"system.hitlocations.00005.import": "5"})
    duel.strike(duel.orc, 6, "cr")
    assert [row["result"]["injury"] for row in duel.rows("hit")] == [4, 4, 1]


def test_raising_hit_points_on_the_sheet_mends_wounds(duel):
    ann = duel.join("ann")
    duel.strike(duel.brenna, 8, "cr")
    ann.update(duel.brenna, {HP: "27"})
    duel.table.settle()
    state = duel.bridge.combatant(duel.brenna)
    assert (state["hp"], [wound["injury"] for wound in state["wounds"]]) == (27, [3])


def test_the_sheet_keeps_whatever_is_typed_into_it(duel):
    duel.strike(duel.brenna, 8, "cr")
    for typed in (35, -4):
        duel.gm.update(duel.brenna, {HP: typed})
        duel.table.settle()
        assert duel.gm.read(duel.brenna, HP) == duel.bridge.combatant(duel.brenna)["hp"] == typed


@pytest.mark.parametrize(("field", "notice"), [("attributes.HT", "HT cannot"), ("HP.value", "neither read")])
def test_a_version_without_a_needed_field_keeps_its_dialog(gurps, bridge, field, notice):
    gurps.without(f"system.{field}")
    duel = Duel(gurps, bridge)
    for _ in range(2):
        duel.strike(duel.orc, 5, "cr")
    assert len(duel.gm.damage_dialogs) == 2
    assert [notice in text for text in duel.gm.notifications] == [True]


def test_a_version_without_armour_still_resolves_blows(gurps, bridge):
    gurps.without("system.hitlocations")
    duel = Duel(gurps, bridge)
    duel.strike(duel.orc, 5, "cr")
    assert duel.gm.read(duel.orc, HP) == 25
    assert "Orc: It has no hit locations, so no armour was read." in duel.gm.notifications
