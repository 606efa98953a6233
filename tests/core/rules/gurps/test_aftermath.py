import pytest

from tests.core.rules.gurps.given import FAIL, PASS, Given, released_tables
from woundledger import RefusalError
from woundledger.rules.actions import Revive, Slay

DAY = 86400
RECOVERY, BASE_GAME = {"recovery": True}, {"base_game": "4e"}


def test_the_dead_roll_nothing_get_no_reminders_and_are_not_healed():
    sam = Given()
    sam.hit("neck", 4, dice={"throat": FAIL})
    assert sam.hit("neck", 9, "cut", dice={"decapitation": FAIL})["reminders"] == []
    hp = sam.body.hp
    sam.turn(FAIL)
    assert (sam.vitality, sam.facts) == ("dead", [])
    sam.adjust(hp=50)
    assert sam.body.hp == hp
    sam.when(Revive(target="sam", hp=4))
    assert (sam.vitality, sam.body.hp, "decapitated" in sam.kinds) == ("up", 4, False)


@pytest.mark.parametrize(("hp", "left"), [(1, 4), (6, 4), (8, 2), (10, 0)])
def test_the_hit_points_that_a_revival_gives_back_mend_wounds(hp, left):
    sam = Given(RECOVERY)
    sam.hit("left_elbow", 4)
    sam.when(Slay(target="sam"))
    sam.when(Revive(target="sam", hp=hp))
    assert (sum(injury for _, injury in sam.wounds), "impaired" in sam.kinds) == (left, left > 0)


@pytest.mark.parametrize(("hp", "vitality"), [(-49, "up"), (-50, "dead")])
def test_five_times_the_maximum_below_zero_is_dead(hp, vitality):
    sam = Given()
    sam.adjust(set=hp)
    assert sam.vitality == vitality


def test_the_slain_stay_dead_whatever_their_hit_points():
    sam = Given()
    sam.when(Slay(target="sam"))
    sam.adjust(set=10)
    assert sam.vitality == "dead"


@pytest.mark.parametrize(("hp", "revived"), [(7, 7), (-49, -49), (-50, 1)])
def test_taking_off_a_mark_changes_only_hit_points_that_are_fatal(hp, revived):
    sam = Given()
    sam.when(Slay(target="sam", marked=True))
    sam.adjust(set=hp)
    sam.when(Revive(target="sam", marked=True))
    assert (sam.vitality, sam.body.hp) == ("up", revived)


@pytest.mark.parametrize(("hp", "action"), [(-50, Slay), (-49, Revive)])
def test_a_mark_that_agrees_with_the_ledger_is_refused(hp, action):
    sam = Given()
    sam.adjust(set=hp)
    with pytest.raises(RefusalError, match="dead"):
        sam.when(action(target="sam", marked=True))


def test_a_minute_ends_stun_and_the_unconscious_wake_after_fifteen_with_hit_points():
    sam = Given()
    sam.hit("toes", 3)
    sam.turn(moved=True, fall=FAIL)
    sam.hit("cranium", 4)
    for seconds, kinds in [
        (59, "prone stunned unconscious"),
        (60, "prone unconscious"),
        (DAY, "prone unconscious"),
    ]:
        sam.wait(seconds)
        assert sam.kinds == ["crippled", *kinds.split()]
    assert sam.rules.look(sam.body).hurts[-1].cost.text == "unconscious until hit points are above 0"
    sam.adjust(hp=5)
    sam.turn()
    assert (sam.kinds, sam.vitality) == (["crippled", "prone"], "up")
    sam.wait(60)
    assert sam.kinds == ["crippled"]


def test_under_the_released_tables_nothing_wears_off_and_the_dead_heal():
    sam = Given(tables=released_tables())
    sam.hit("cranium", 20)
    sam.wait(365 * DAY)
    sam.adjust(hp=99)
    assert (sam.kinds, sam.body.hp) == (["stunned", "unconscious"], 10)


@pytest.mark.parametrize(
    ("ht", "total", "outlook"),
    [
        (10, 10, "temporary"),
        (10, 11, "lasting"),
        (10, 17, "permanent"),
        (16, 17, "lasting"),
        (16, 18, "permanent"),
        (5, 14, "lasting"),
        (5, 15, "permanent"),
    ],
)
def test_a_roll_says_how_long_a_crippling_lasts(ht, total, outlook):
    sam = Given(RECOVERY, ht=ht, max_hp=30)
    sam.hit("left_knee", 20, dice={"lasting": total})
    assert [condition.outlook for condition in sam.body.conditions] == [outlook]


def test_each_outlook_ends_in_its_own_way():
    sam = Given(RECOVERY, max_hp=40)
    for part, total in [("left_hand", 9), ("left_eye", 12), ("left_ear", FAIL)]:
        sam.hit(part, 4, dice={"lasting": total, "months": 2})
    said = [hurt.cost.text for hurt in sam.rules.look(sam.body).hurts if hurt.condition]
    assert said == ["crippled, until fully healed", "blinded, 60 days left", "deafened, for good"]
    sam.adjust(hp=11)
    assert len(sam.kinds) == 3
    sam.adjust(hp=1)
    assert sam.told[-1] == "left hand no longer crippled"
    sam.wait(60 * DAY)
    assert sam.kinds == ["deafened"]
    with pytest.raises(RefusalError, match="name deafened"):
        sam.treat()
    sam.treat(condition="deafened")
    assert sam.kinds == []


def test_a_joint_and_a_rib_mend_with_their_own_wounds():
    sam = Given(RECOVERY, max_hp=40)
    sam.hit("left_elbow", 4)
    sam.hit("rib", 5, rolls=FAIL)
    for healing, kinds in [(3, ["impaired", "broken_rib"]), (5, ["broken_rib"]), (1, [])]:
        sam.adjust(hp=healing)
        assert sam.kinds == kinds


def test_what_is_cut_off_needs_no_roll_for_how_long():
    sam = Given(RECOVERY)
    sam.hit("left_hand", 9, "cut", FAIL)
    assert sam.rolled == ["amputation"]


@pytest.mark.parametrize(
    ("stats", "blows", "shock"),
    [
        ({}, [1, 2], -3),
        ({}, [3, 3], -4),
        ({"max_hp": 30}, [8], -2),
        ({"pain_threshold": "high"}, [4], 0),
        ({"pain_threshold": "low"}, [3, 3], -8),
    ],
)
def test_shock_is_felt_in_the_next_turn_and_then_ends(stats, blows, shock):
    sam = Given(BASE_GAME, **stats)
    for damage in blows:
        assert sam.hit("torso_flesh", damage)["reminders"] == []
    felt = []
    for _ in range(2):
        sam.turn()
        felt.append(sam.body.limits().shock)
    assert felt == [shock, 0]


@pytest.mark.parametrize(
    ("aim", "damage", "damage_type", "total", "kinds"),
    [
        ("torso_flesh", 5, "cr", FAIL, None),
        ("torso_flesh", 6, "cr", 10, []),
        ("torso_flesh", 6, "cr", 11, ["stunned", "prone"]),
        ("torso_flesh", 6, "cr", 15, ["unconscious", "prone"]),
        ("left_hand", 4, "cr", 11, ["crippled", "stunned", "prone"]),
        ("heart", 1, "imp", 10, []),
        ("heart", 2, "imp", 6, ["stunned", "prone"]),
        ("heart", 6, "cr", FAIL, None),
    ],
)
def test_a_major_wound_rolls_against_knockdown_unless_a_note_has_rolled(
    aim, damage, damage_type, total, kinds
):
    sam = Given(BASE_GAME)
    result = sam.hit(aim, damage, damage_type, dice={"knockdown": total})
    assert (result["conditions"] if "knockdown" in sam.rolled else None) == kinds


@pytest.mark.parametrize(
    ("hp", "total", "vitality"), [(1, FAIL, "up"), (0, 11, "down"), (-9, 10, "up"), (-10, 10, "down")]
)
def test_each_turn_at_no_hit_points_rolls_to_stay_conscious(hp, total, vitality):
    sam = Given(BASE_GAME)
    sam.adjust(set=hp)
    sam.turn(conscious=total)
    assert sam.vitality == vitality


@pytest.mark.parametrize(
    ("damage", "totals", "vitality"),
    [
        (19, [], "up"),
        (20, [10], "up"),
        (20, [12], "down"),
        (20, [13], "dead"),
        (30, [PASS, 13], "dead"),
        (60, [], "dead"),
    ],
)
def test_each_multiple_of_minus_the_maximum_rolls_against_death(damage, totals, vitality):
    sam = Given(BASE_GAME)
    dice = dict(zip(("death", "death_2"), totals, strict=False))
    sam.hit("torso_flesh", damage, dice=dice)
    assert ([name for name in sam.rolled if "death" in name], sam.vitality) == (list(dice), vitality)
    sam.hit("torso_flesh", 0)
    assert sam.rolled == []
