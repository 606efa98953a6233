import pytest

from tests.core.rules.gurps.given import FAIL, Given
from tests.core.rules.gurps.test_injury import PLAIN, TYPES

UNLIVING = (30, 45, 30, 6, 10, 15, 30, 30, 30, 30)
HOMOGENOUS = (30, 45, 15, 3, 6, 10, 15, 30, 30, 30)
ORGAN = (30, 60, 90, 90, 90, 90, 90, 30, 30, 30)
BRAIN = (120,) * 9 + (30,)


def injuries(aim, **stats):
    return tuple(Given(ht=900, **stats).hit(aim, 30, each, ignores_dr=True)["injury"] for each in TYPES)


@pytest.mark.parametrize(
    ("tolerance", "aims", "expected"),
    [
        ("no_brain", "cranium eye", tuple(30 * times for times in PLAIN)),
        ("no_brain no_blood", "heart", ORGAN),
        ("no_vitals", "heart stomach", tuple(30 * times for times in PLAIN)),
        ("no_vitals", "cranium", BRAIN),
        ("unliving", "torso_flesh jaw forearm", UNLIVING),
        ("unliving", "lung", ORGAN),
        ("unliving", "cranium", BRAIN),
        ("unliving no_brain no_vitals", "cranium eye heart", UNLIVING),
        ("homogenous", "cranium eye neck heart rib knee", HOMOGENOUS),
        ("diffuse", "cranium neck heart knee", (2, 2, 1, 1, 1, 1, 1, 2, 2, 2)),
    ],
)
def test_a_tolerance_sets_the_multipliers(tolerance, aims, expected):
    for aim in aims.split():
        assert injuries(aim, tolerance=tolerance.split()) == expected, aim


@pytest.mark.parametrize(
    ("tolerance", "aim", "kinds"),
    [
        ("no_blood", "cranium", {"stunned", "unconscious"}),
        ("no_brain", "cranium", set()),
        ("no_brain", "eye", {"blinded"}),
        ("no_brain", "heart", {"unconscious"}),
        ("no_vitals", "genitals", set()),
        ("no_vitals", "ear", {"unconscious", "deafened"}),
        ("homogenous", "forearm", {"crippled"}),
        ("diffuse", "jaw", set()),
    ],
)
def test_a_tolerance_spares_conditions(tolerance, aim, kinds):
    assert set(Given(tolerance=[tolerance]).hit(aim, 12, rolls=FAIL)["conditions"]) == kinds


def test_the_arithmetic_goes_in_order_and_is_told():
    golem = Given(dr=2, tolerance=["unliving"], vulnerability={"pi": 2}, damage_reduction=2)
    assert golem.hit("rib", 16, "pi")["injury"] == 4
    assert golem.told[1] == (
        "16 pi - DR 2 = 14, x1/3 (unliving), x2 (vulnerability) = 9, "
        "divided by 2 (damage reduction) = 4 injury"
    )
    assert golem.lines[1].discreet == "16 pi: wounded"
    assert [golem.hit("rib", damage, "pi-")["injury"] for damage in (2, 3)] == [0, 1]


def test_a_blows_own_vulnerability_goes_before_its_source_and_then_its_type():
    wolf = Given(vulnerability={"cr": 2}, weaknesses={"Cold Iron": 3})
    blows = [{}, {"source": "oak"}, {"source": "cold iron"}, {"source": "cold_iron", "vulnerability": 1}]
    assert [wolf.hit("torso_flesh", 2, **each)["injury"] for each in blows] == [4, 4, 6, 2]


def test_a_creature_without_locations_takes_only_the_injury():
    rats = Given(locations=False, dr=1)
    result = rats.hit("neck", 5, "cut", FAIL)
    assert (result["location"], result["injury"], rats.body.hp) == (None, 6, 4)
    assert (rats.rolled, rats.wounds, rats.kinds) == ([], [], [])


@pytest.mark.parametrize(
    ("stats", "blow", "injury"),
    [
        ({"dr": 2}, {"half_damage": True}, 8),
        ({"dr": 2}, {"shotgun": 9}, 76),
        ({"dr": 2}, {"explosion": 2, "armor_divisor": 2}, 1),
        ({"dr": 2}, {"explosion": 0, "armor_divisor": 2}, 20),
        ({"dr": {"torso": 9, "default": 2}}, {"large_area": True}, 15),
        ({"dr": 12}, {"armor_divisor": 5, "hardened": 1}, 17),
        ({"dr": 12, "hardened": 9}, {"armor_divisor": 5}, 9),
        ({"dr": 12, "hardened": 2}, {"ignores_dr": True}, 20),
        ({"dr": 30}, {"flexible": True}, 4),
        ({"dr": 30, "flexible": ["torso"]}, {"damage_type": "cut"}, 2),
        ({"dr": 30, "flexible": ["head"]}, {}, 0),
        ({"dr": 30, "flexible": True}, {"damage_type": "burn"}, 0),
        ({"dr": 20, "flexible": True}, {}, 1),
        ({}, {"wounding": 1.5, "extra_wounding": 0.5, "vulnerability": 2}, 84),
        ({}, {"armor_divisor": 0.5}, 20),
        ({}, {"damage_type": "burn", "tight_beam": True}, 21),
        ({}, {"damage_type": "burn", "tight_beam": True, "aim": "heart"}, 42),
    ],
)
def test_each_box_of_the_base_game(stats, blow, injury):
    assert Given(**stats).hit(**{"aim": "torso_flesh", "damage": 21} | blow)["injury"] == injury


@pytest.mark.parametrize(
    ("stats", "blow", "yards"),
    [
        ({"st": 12}, {}, ["2 yards"]),
        ({"st": 12}, {"knockback": "double"}, ["4 yards"]),
        ({"st": 12}, {"knockback": "none"}, []),
        ({"st": 12}, {"damage_type": "cut"}, []),
        ({"st": 12, "dr": 30}, {"damage_type": "cut"}, ["2 yards"]),
        ({"st": 0, "max_hp": 20}, {}, ["1 yard"]),
        ({}, {}, []),
    ],
)
def test_knockback_is_a_reminder(stats, blow, yards):
    reminders = Given(**stats).hit("rib", 21, **blow)["reminders"]
    assert [each.split(":")[0].removeprefix("Knocked back ") for each in reminders if "back" in each] == yards
