import pytest

from tests.core.rules.gurps.given import FAIL, PASS, Given
from woundledger import RefusalError

TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox")
PLAIN = (1, 1.5, 2, 0.5, 1, 1.5, 2, 1, 1, 1)
MULTIPLIERS = {
    PLAIN: "nose left_ear jaw left_shoulder rib spine torso_flesh right_hip genitals abdomen_flesh",
    (4,) * 9 + (1,): "cranium",
    (1, 1.5, 4, 4, 4, 4, 4, 1, 1, 1): "left_eye",
    (1.5, 2, 2, 0.5, 1, 1.5, 2, 1, 1, 1): "neck",
    (1, 2, 3, 3, 3, 3, 3, 1, 1, 1): "heart lung stomach bladder intestines",
    (1, 1.5, 1, 0.5, 1, 1, 1, 1, 1, 1): "upper_arm elbow forearm wrist hand fingers "
    "upper_leg knee lower_leg ankle foot toes",
}


def injuries(aim, options=None, **fields):
    """Of 10 damage of each type, to someone so tough that no cap applies."""
    return tuple(
        Given(options, ht=400).hit(aim, 10, each, ignores_dr=True, **fields)["injury"] for each in TYPES
    )


@pytest.mark.parametrize(
    ("aim", "row"), [(aim, row) for row, aims in MULTIPLIERS.items() for aim in aims.split()]
)
def test_each_part_multiplies_each_type_as_the_table_says(aim, row):
    assert injuries(aim) == tuple(10 * times for times in row)


def test_any_missile_in_the_eye_is_multiplied_by_four_unless_it_is_toxic():
    assert injuries("eye", missile=True) == (40,) * 9 + (10,)


def test_a_missile_elsewhere_gains_nothing():
    assert injuries("rib", missile=True) == injuries("rib")


def test_with_the_impaling_option_limbs_multiply_like_the_torso():
    assert injuries("forearm", {"limb_impaling_bonus": True}) == tuple(10 * times for times in PLAIN)


@pytest.mark.parametrize(("damage", "damage_type", "injury"), [(3, "cut", 4), (3, "pi-", 1), (1, "pi-", 1)])
def test_injury_is_rounded_down_but_not_to_nothing(damage, damage_type, injury):
    assert Given().hit("torso_flesh", damage, damage_type)["injury"] == injury


@pytest.mark.parametrize(("damage", "wounds"), [(0, []), (3, []), (4, []), (5, [("torso_flesh", 1)])])
def test_only_damage_over_the_armour_wounds(damage, wounds):
    sam = Given(dr=4)
    sam.hit("torso_flesh", damage)
    assert (sam.wounds, sam.body.hp) == (wounds, 10 - len(wounds))


@pytest.mark.parametrize("missing", range(6))
def test_armour_is_that_of_the_narrowest_key_present(missing):
    keys = {"left_hand": 5, "hand": 4, "left_arm": 3, "arm": 2, "default": 1}
    worn = dict(list(keys.items())[missing:]) | {"right_hand": 9, "right_arm": 9}
    assert Given(ht=99, dr=worn).hit("left_hand", 10)["injury"] == 10 - (5 - missing)


@pytest.mark.parametrize(
    ("worn", "damage_type", "injury"),
    [({"default": 4, "cr": 2}, "cr", 8), ({"default": 4, "cr": 2}, "burn", 6), ({"cr": 2}, "burn", 10)],
)
def test_armour_may_differ_by_damage_type(worn, damage_type, injury):
    assert Given(dr={"torso": worn, "default": 7}).hit("torso_flesh", 10, damage_type)["injury"] == injury


@pytest.mark.parametrize(("dr", "injury"), [(0, 10), (3, 7), ({"cr": 1, "default": 5}, 9)])
def test_the_dr_of_a_hit_replaces_the_armour(dr, injury):
    assert Given(dr=8).hit("torso_flesh", 10, dr=dr)["injury"] == injury


@pytest.mark.parametrize(
    ("fields", "penetrating"),
    [({}, 5), ({"dr": 0}, 8), ({"armor_divisor": 2}, 8), ({"ignores_dr": True}, 10)],
)
def test_the_skull_adds_two_to_any_armour(fields, penetrating):
    assert Given(dr=3).hit("cranium", 10, **fields)["injury"] == 4 * penetrating


def test_the_brain_behind_an_eye_has_no_skull():
    assert Given().hit("eye", 1, "imp")["injury"] == 4


@pytest.mark.parametrize(("divisor", "dr"), [(2, 1), (3, 1), (5, 0), (0.5, 6), (0.2, 15), (0.1, 30)])
def test_an_armour_divisor_divides_exactly_and_rounds_down(divisor, dr):
    assert Given(dr=3).hit("torso_flesh", 40, armor_divisor=divisor)["injury"] == 40 - dr


@pytest.mark.parametrize(
    ("parts", "caps"),
    [
        ("upper_arm elbow forearm wrist upper_leg knee lower_leg ankle", {10: 6, 11: 6, 12: 7, 13: 7}),
        ("hand foot", {10: 4, 11: 4, 12: 4, 13: 5}),
        ("fingers toes", {10: 3, 11: 3, 12: 3, 13: 4}),
    ],
)
def test_a_limb_takes_only_what_cripples_it(parts, caps):
    for part in parts.split():
        for ht, cap in caps.items():
            sam = Given(ht=ht)
            result = sam.hit(part, 20)
            assert (result["injury"], result["excess"], sam.body.hp) == (cap, 20 - cap, ht - cap)
            assert sam.kinds == ["crippled"]


@pytest.mark.parametrize("joint", ["shoulder", "hip"])
def test_shoulder_and_hip_are_neither_capped_nor_cut_off(joint):
    sam = Given()
    assert sam.hit(joint, 20, "cut", FAIL)["injury"] == 30
    assert sam.kinds == ["crippled"]


@pytest.mark.parametrize("part", ["forearm", "knee", "hand", "toes"])
@pytest.mark.parametrize(
    ("damage_type", "severs", "rolls", "kind"),
    [
        ("cut", False, FAIL, "amputated"),
        ("cut", False, PASS, "crippled"),
        ("burn", True, FAIL, "amputated"),
        ("imp", False, FAIL, "crippled"),
    ],
)
def test_a_severing_blow_that_cripples_amputates_on_a_failed_roll(part, damage_type, severs, rolls, kind):
    sam = Given()
    assert sam.hit(part, 9, damage_type, rolls, severs=severs)["conditions"] == sam.kinds == [kind]


def test_a_cut_that_does_not_cripple_cannot_amputate():
    sam = Given()
    sam.hit("left_forearm", 3, "cut", FAIL)
    assert (sam.kinds, sam.rolled) == ([], [])


@pytest.mark.parametrize("fields", [{"damage_type": "fat"}, {"dr": {"fire": 2}}])
def test_an_unknown_damage_type_is_refused(fields):
    with pytest.raises(RefusalError, match="No damage type"):
        Given().hit("rib", 3, **fields)
