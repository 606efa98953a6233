import pytest

from tests.core.rules.gurps.given import FAIL, Given


def test_an_amputation_is_told_with_all_its_arithmetic():
    sam = Given(dr=2)
    sam.hit(None, 9, "cut", dice={"area": 11, "part": 3, "amputation": 13})
    assert sam.told == [
        "area 11, part 3: left forearm",
        "9 cut - DR 2 = 7, x1.5 = 10, capped at 6 (note 3): left forearm crippled",
        "HT 10, rolled 13: amputated",
        "10 to 4 hit points",
    ]


def test_a_part_that_was_crippled_twice_is_lost_or_treated_once():
    sam = Given(hp=100)
    for part in ("left_hand", "left_hand", "right_hand", "right_hand"):
        sam.hit(part, 9)
    assert sam.kinds.count("crippled") == 4
    sam.hit("left_forearm", 9, "cut", dice={"amputation": 18})
    assert sam.told.count("left hand crippled: gone with it") == 1
    sam.treat(condition="crippled")
    assert sam.told == ["right hand crippled: treated"]


@pytest.mark.parametrize(
    ("aim", "damage", "fields", "step"),
    [
        ("rib", 2, {}, "2 cr - DR 3 = 0: no injury"),
        ("rib", 4, {"damage_type": "pi-"}, "4 pi- - DR 3 = 1, x0.5 = at least 1 injury"),
        ("rib", 4, {"ignores_dr": True}, "4 cr - DR 0 (ignored) = 4 injury"),
        ("rib", 9, {"armor_divisor": 0.5}, "9 cr - DR 6 (3 divided by 0.5) = 3 injury"),
        ("cranium", 6, {}, "6 cr - DR 5 (3 + 2 by note 1) = 1, x4 (note 1) = 4 injury"),
        ("left_knee", 5, {"damage_type": "imp"}, "5 imp - DR 3 = 2, x1 (limb) = 2 injury"),
        ("left_knee", 5, {}, "2 is short of 6 for crippled (note 9), 4 for impaired (note 9)"),
        ("left_knee", 9, {}, "6 is over 11/2 (note 9): left knee crippled"),
        ("left_arm", 1, {"dice": {"part": 2}}, "aimed at left arm (-4), part 2: left elbow"),
        ("jaw", 7, {"dice": {"stun": 8}}, "stun roll (note 7): HT 11 - 4 = 7, rolled 8: stunned"),
        (
            "jaw",
            13,
            {"dice": {"stun": 4}},
            "stun roll (note 7): HT 11 - 10 = 1, rolled 4, which always succeeds: not stunned",
        ),
        (
            "rib",
            9,
            {"dice": {"rib": 9}},
            "6 is at least 11/2, rib roll (note 10): HT 11, rolled 9: no broken rib",
        ),
        ("spine", 9, {"dice": {"spine": FAIL, "minutes": 4}}, "d6 4: immobilized for 4 minutes"),
    ],
)
def test_each_step_shows_its_numbers_and_its_note(aim, damage, fields, step):
    sam = Given(ht=11, dr=3)
    sam.hit(aim, damage, **fields)
    assert step in sam.told


@pytest.mark.parametrize("rolls", [3, 18])
@pytest.mark.parametrize("damage_type", ["cr", "cut", "imp"])
def test_foes_with_other_numbers_and_the_same_fate_are_told_alike(damage_type, rolls):
    def visible_text(location, **stats):
        foe, heard = Given(**stats), []
        for act in (lambda: foe.hit(location, 90, damage_type, rolls), lambda: foe.turn(rolls, moved=True)):
            act()
            look = foe.rules.look(foe.body)
            lines = [
                *foe.lines,
                *look.summary,
                *(hurt.cost for hurt in look.hurts),
                *foe.rules.cite(foe.facts),
            ]
            heard += [line.discreet for line in lines if line.discreet]
        return heard

    for location in Given().rules.tables.humanoid.locations:
        assert visible_text(location, ht=9, hp=200, dr=1) == visible_text(location, ht=14, hp=770, dr=6) != []


@pytest.mark.parametrize(
    ("aim", "damage", "rolls", "marks"),
    [
        ("left_knee", 0, 3, {}),
        ("left_knee", 1, 3, {"left_leg": "hurt"}),
        ("left_knee", 3, 3, {"left_leg": "hurt"}),
        ("left_knee", 9, 3, {"left_leg": "severe"}),
        ("left_knee", 9, FAIL, {"left_leg": "lost", "left_foot": "lost"}),
        ("left_toes", 9, FAIL, {"left_foot": "severe"}),
        ("right_shoulder", 9, 3, {"chest": "severe", "right_arm": "severe"}),
        ("neck", 9, FAIL, {"neck": "severe", "head": "lost"}),
    ],
)
def test_the_figure_marks_the_worst_that_befell_each_region(aim, damage, rolls, marks):
    sam = Given()
    sam.hit(aim, damage, "cut", rolls)
    assert sam.rules.look(sam.body).marks == marks


def test_the_summary_says_each_thing_once():
    sam = Given()
    sam.hit("left_toes", 3)
    sam.hit("rib", 5, rolls=FAIL)
    sam.hit("rib", 5, rolls=FAIL)
    assert [line.text for line in sam.rules.look(sam.body).summary] == [
        "left toes crippled",
        "broken rib",
        "Move at most 3",
        "physical skills -1",
        "wounds: left toes 3, rib 10",
    ]


def test_the_notes_that_a_blow_met_are_cited():
    sam = Given()
    sam.hit("left_hand", 9, "cut")
    assert [line.text for line in sam.rules.cite(sam.facts)] == [
        "A cut or severing blow that cripples part of a limb amputates it on a failed HT roll.",
        "Note 13: Injury at least HT/3: crippled.",
    ]
