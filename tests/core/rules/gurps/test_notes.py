import pytest

from tests.core.rules.gurps.given import FAIL, PASS, Given
from woundledger.rules.catalog import rule_set

# The least injury that does it at T 10, 11, 12 and 13, worked out by hand.
QUARTER, THIRD, OVER_THIRD, HALF, OVER_HALF = (
    (3, 3, 3, 4),
    (4, 4, 4, 5),
    (4, 4, 5, 5),
    (5, 6, 6, 7),
    (6, 6, 7, 7),
)
JOINTS = ("shoulder", "elbow", "wrist", "hip", "knee", "ankle")
THRESHOLDS = [
    ("cranium", "cr", "stunned", THIRD),
    ("cranium", "cr", "unconscious", OVER_HALF),
    ("eye", "cr", "blinded", (3, 3, 3, 3)),
    ("eye", "imp", "stunned", THIRD),
    ("eye", "pi-", "unconscious", OVER_HALF),
    *((part, "cr", "crippled", OVER_HALF) for part in ("upper_arm", "forearm", "upper_leg", "lower_leg")),
    ("nose", "cr", "stunned", (1, 1, 1, 1)),
    ("ear", "cr", "deafened", OVER_THIRD),
    ("jaw", "cr", "stunned", (1, 1, 1, 1)),
    ("neck", "imp", "stunned", OVER_THIRD),
    ("neck", "cr", "crushed_throat", OVER_THIRD),
    ("neck", "cut", "decapitated", THIRD),
    *((joint, "cr", "crippled", OVER_HALF) for joint in JOINTS),
    *((joint, "cr", "impaired", THIRD) for joint in JOINTS),
    ("rib", "cr", "broken_rib", HALF),
    ("spine", "cut", "immobilized", HALF),
    *((part, "cr", "crippled", THIRD) for part in ("hand", "foot")),
    *((part, "cr", "crippled", QUARTER) for part in ("fingers", "toes")),
    ("genitals", "cr", "stunned", (1, 1, 1, 1)),
]


def unmultiplied():
    """The shipped notes with every multiplier 1, so that a blow can do any injury at all."""
    tables = rule_set("gurps").shipped_tables()
    tables["multipliers"] = dict.fromkeys(tables["multipliers"], 1)
    for note in tables["notes"].values():
        note.pop("multipliers", None)
    return tables


@pytest.mark.parametrize("base", ["ht", "max_hp"])
@pytest.mark.parametrize(("part", "damage_type", "kind", "least"), THRESHOLDS)
def test_a_condition_comes_at_its_threshold_and_not_below(part, damage_type, kind, least, base):
    sam = Given({"thresholds": base}, unmultiplied())
    for toughness, threshold in zip((10, 11, 12, 13), least, strict=True):
        unhurt = sam.rules.enroll(None, {"ht": 40, "max_hp": 40, "hp": 40, base: toughness})
        for injury in (threshold - 1, threshold, threshold + 1):
            sam.body = unhurt
            sam.hit(part, injury, damage_type, FAIL, {"knockout": PASS}, ignores_dr=True)
            crippled_instead = kind == "impaired" and 2 * injury > toughness
            assert (kind in sam.kinds) == (injury >= threshold and not crippled_instead), (toughness, injury)


@pytest.mark.parametrize(
    ("part", "damage_type", "injury", "pain", "die", "target", "kind"),
    [
        ("ear", "burn", 1, "normal", "knockout", 12, "unconscious"),
        ("nose", "cr", 3, "normal", "stun", 11, "stunned"),
        ("nose", "cr", 3, "high", "stun", 16, "stunned"),
        ("nose", "cr", 3, "low", "stun", 8, "stunned"),
        ("jaw", "cr", 1, "normal", "stun", 10, "stunned"),
        ("jaw", "cr", 2, "high", "stun", 10, "stunned"),
        ("jaw", "cr", 3, "low", "stun", 9, "stunned"),
        ("neck", "cr", 6, "low", "throat", 12, "crushed_throat"),
        ("neck", "cut", 6, "high", "decapitation", 12, "decapitated"),
        ("rib", "cr", 6, "normal", "rib", 12, "broken_rib"),
        ("spine", "cr", 6, "normal", "spine", 12, "immobilized"),
        ("hand", "cut", 6, "normal", "amputation", 12, "amputated"),
        ("genitals", "cr", 3, "normal", "stun", 9, "stunned"),
        ("genitals", "cr", 3, "high", "stun", 14, "stunned"),
        ("genitals", "cr", 3, "low", "stun", 6, "stunned"),
    ],
)
def test_a_roll_avoids_its_condition_at_or_under_its_target(
    part, damage_type, injury, pain, die, target, kind
):
    for total in range(3, 19):
        sam = Given(ht=12, pain_threshold=pain)
        sam.hit(part, injury, damage_type, dice={die: total})
        assert (kind in sam.kinds) == (total > target), total


def test_rolls_are_against_ht_even_when_thresholds_follow_hit_points():
    sam = Given({"thresholds": "max_hp"}, ht=8, max_hp=16)
    sam.hit("rib", 8, dice={"rib": 9})
    assert sam.kinds == ["broken_rib"]


@pytest.mark.parametrize(
    ("ht", "total", "kinds"), [(1, 4, []), (1, 5, ["unconscious"]), (20, 16, []), (20, 17, ["unconscious"])]
)
def test_three_and_four_always_succeed_and_seventeen_and_eighteen_always_fail(ht, total, kinds):
    sam = Given(ht=ht)
    sam.hit("heart", 0, dice={"knockout": total})
    assert sam.kinds == kinds


@pytest.mark.parametrize("damage_type", ["cr", "cut", "imp", "tox"])
def test_any_blow_to_the_head_and_a_crushing_one_to_the_vitals_may_knock_out(damage_type):
    head = {"cranium", "eye", "nose", "ear", "jaw", "neck"}
    vitals = {"spine", "heart", "lung", "stomach", "bladder", "intestines", "genitals"}
    parts = Given().rules.tables.humanoid.parts
    knocked_out = {part for part in parts if Given().hit(part, 0, damage_type, FAIL)["conditions"]}
    assert knocked_out == (head | vitals if damage_type == "cr" else head)


@pytest.mark.parametrize(("damage", "kinds"), [(0, []), (1, ["unconscious"])])
def test_with_the_knockout_option_a_knockout_needs_injury(damage, kinds):
    assert Given({"knockout_needs_injury": True}).hit("lung", damage, rolls=FAIL)["conditions"] == kinds


def test_a_roll_is_skipped_when_this_blow_already_gave_its_condition():
    sam = Given()
    sam.hit("cranium", 9, rolls=FAIL)
    assert (sam.kinds, sam.rolled) == (["stunned", "unconscious"], [])


def test_a_second_blow_gives_a_second_entry():
    sam = Given()
    sam.hit("jaw", 1, rolls=FAIL)
    sam.hit("nose", 1, rolls=FAIL)
    assert sam.kinds == ["unconscious", "stunned"] * 2


@pytest.mark.parametrize(
    ("missile", "kinds"), [(False, ["blinded"]), (True, ["blinded", "stunned", "unconscious"])]
)
def test_only_a_blow_that_reaches_the_brain_stuns_through_the_eye(missile, kinds):
    assert Given().hit("eye", 9, missile=missile)["conditions"] == kinds


@pytest.mark.parametrize(
    ("damage_type", "kinds"), [("imp", []), ("cr", ["crushed_throat"]), ("cut", ["decapitated"])]
)
def test_what_a_blow_does_to_the_neck_depends_on_its_type(damage_type, kinds):
    result = Given().hit("neck", 9, damage_type, FAIL, {"knockout": PASS})
    assert result["conditions"] == ["stunned", *kinds]


def test_only_males_are_stunned_by_note_15():
    kit = Given(male=False)
    kit.hit("genitals", 5, rolls=FAIL)
    assert (kit.kinds, kit.rolled) == (["unconscious"], ["knockout"])


@pytest.mark.parametrize("part", ["torso_flesh", "abdomen_flesh"])
def test_flesh_has_no_note(part):
    assert Given().hit(part, 99, rolls=FAIL)["conditions"] == []
