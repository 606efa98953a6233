import pytest

from tests.core.rules.gurps.given import FAIL, PASS, Given
from woundledger import RefusalError
from woundledger.rules.gurps.body import Limits


@pytest.fixture
def sam():
    return Given(ht=10, max_hp=60)


def crush_throat(sam):
    sam.hit("neck", 4, dice={"throat": FAIL})


def immobilize(sam, minutes):
    sam.hit("spine", 5, dice={"spine": FAIL, "minutes": minutes})


def test_a_sound_combatant_rolls_nothing_in_a_turn(sam):
    sam.turn(FAIL, moved=True)
    assert sam.facts == []


@pytest.mark.parametrize(("choke", "lost"), [(10, 0), (11, 1)])
def test_a_crushed_throat_costs_a_hit_point_on_a_failed_roll_however_often_crushed(sam, choke, lost):
    crush_throat(sam)
    crush_throat(sam)
    sam.turn(choke=choke)
    assert (sam.body.hp, sam.wounds, sam.kinds) == (48 - lost, [("neck", 6)] * 2, ["crushed_throat"] * 2)


@pytest.mark.parametrize(("recover", "kinds"), [(10, []), (11, ["stunned", "stunned"])])
def test_one_recovery_roll_ends_every_stun(sam, recover, kinds):
    sam.hit("jaw", 1, dice={"stun": FAIL})
    sam.hit("nose", 1, dice={"stun": FAIL})
    sam.turn(recover=recover)
    assert (sam.kinds, sam.rolled) == (kinds, ["recover"])


def test_a_turn_whose_rolls_change_nothing_leaves_an_equal_body(sam):
    crush_throat(sam)
    before = sam.body
    sam.turn(choke=PASS, recover=FAIL)
    assert sam.body == before


def test_the_unconscious_choke_but_do_not_recover_from_stun(sam):
    sam.hit("neck", 4, rolls=FAIL)
    sam.turn()
    assert (sam.rolled, sam.kinds) == (["choke"], ["unconscious", "stunned", "crushed_throat"])


def test_nothing_is_rolled_for_the_decapitated(sam):
    crush_throat(sam)
    sam.hit("toes", 3)
    sam.hit("neck", 4, "cut", dice={"decapitation": FAIL})
    sam.turn(moved=True)
    assert sam.rolled == []


def test_a_turn_rolls_choking_then_recovery_then_the_fall(sam):
    sam.hit("toes", 3)
    crush_throat(sam)
    sam.turn(moved=True)
    assert sam.rolled == ["choke", "recover", "fall"]


@pytest.mark.parametrize(
    ("moved", "fall", "falls"), [(True, 6, False), (True, 7, True), (False, FAIL, False)]
)
def test_moving_on_hurt_toes_risks_a_fall_at_the_earliest(sam, moved, fall, falls):
    sam.hit("right_toes", 3, "cut", FAIL)
    sam.hit("left_toes", 3)
    sam.turn(moved=moved, fall=fall)
    assert sam.conditions[2:] == [("prone", "right_toes")] * falls


def test_the_prone_do_not_fall_again_until_they_stand(sam):
    sam.hit("toes", 3)
    sam.turn(FAIL, moved=True)
    sam.turn(FAIL, moved=True)
    assert sam.rolled == []
    sam.treat(condition="prone")
    sam.turn(FAIL, moved=True)
    assert sam.kinds == ["crippled", "prone"]


def test_hurt_fingers_trip_nobody(sam):
    sam.hit("fingers", 3)
    sam.turn(FAIL, moved=True)
    assert sam.rolled == []


@pytest.mark.parametrize(("use", "works"), [(10, True), (11, False)])
def test_an_impaired_joint_works_on_a_roll_and_nothing_else_changes(sam, use, works):
    sam.hit("left_knee", 4)
    before = sam.body
    assert sam.check("left_knee", use) == {"works": works}
    assert sam.body == before


@pytest.mark.parametrize(("location", "state"), [("right_knee", "not impaired"), ("left_knee", "crippled")])
def test_only_an_impaired_joint_is_checked(sam, location, state):
    sam.hit("left_knee", 6)
    with pytest.raises(RefusalError, match=f"is {state}: there is no roll"):
        sam.check(location, PASS)


@pytest.mark.parametrize(("seconds", "kinds"), [(118, ["immobilized"]), (119, []), (120, [])])
def test_immobility_ends_when_turns_and_waits_have_used_up_its_minutes(sam, seconds, kinds):
    immobilize(sam, 2)
    sam.turn()
    sam.wait(seconds)
    assert sam.kinds == kinds


def test_each_immobility_keeps_its_own_time(sam):
    immobilize(sam, 3)
    sam.wait(30)
    immobilize(sam, 1)
    sam.wait(60)
    assert [(each.action, each.seconds) for each in sam.body.conditions] == [("a1", 90)]


def test_waiting_says_nothing_of_those_it_does_not_change(sam):
    sam.hit("left_hand", 9)
    sam.wait(600)
    assert sam.facts == []


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ({}, []),
        ({"condition": "crippled"}, [("impaired", "left_knee")]),
        ({"location": "left_knee"}, [("crippled", "right_knee")]),
        (
            {"condition": "crippled", "location": "left_knee"},
            [("impaired", "left_knee"), ("crippled", "right_knee")],
        ),
    ],
)
def test_treatment_ends_the_conditions_it_names_and_heals_no_wound(sam, fields, left):
    sam.hit("left_knee", 4)
    sam.hit("left_knee", 6)
    sam.hit("right_knee", 6)
    sam.treat(**fields)
    assert (sam.conditions, len(sam.wounds), sam.body.hp) == (left, 3, 44)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"condition": "stunned"}, "nothing_to_do"),
        ({"location": "right_knee"}, "nothing_to_do"),
        ({"condition": "sleepy"}, "unknown_condition"),
        ({"location": "knee"}, "unknown_location"),
    ],
)
def test_treating_what_is_not_there_is_refused(sam, fields, code):
    sam.hit("left_knee", 4)
    with pytest.raises(RefusalError) as refused:
        sam.treat(**fields)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("healing", "hp", "wounds"),
    [(3, 52, [("left_knee", 3), ("rib", 5)]), (6, 55, [("rib", 5)]), (7, 56, [("rib", 4)]), (99, 60, [])],
)
def test_healing_lowers_wounds_oldest_first_and_ends_no_condition(sam, healing, hp, wounds):
    sam.hit("left_knee", 6)
    sam.hit("rib", 5)
    sam.adjust(hp=healing)
    assert (sam.body.hp, sam.wounds, sam.kinds) == (hp, wounds, ["crippled"])


def test_wounds_are_lowered_only_by_what_was_regained(sam):
    sam.hit("rib", 5)
    sam.adjust(shift=3)
    sam.adjust(hp=10)
    assert (sam.body.hp, sam.wounds) == (60, [("rib", 3)])


@pytest.mark.parametrize(("start", "hp"), [(-8, -3), (70, 70)])
def test_healing_counts_up_from_below_zero_and_never_lowers(sam, start, hp):
    sam.adjust(set=start)
    sam.adjust(hp=5)
    assert sam.body.hp == hp


def test_harm_by_adjustment_has_no_floor_and_makes_no_wound(sam):
    sam.adjust(hp=-200)
    assert (sam.body.hp, sam.wounds) == (-140, [])


def test_a_sound_body_has_no_limits(sam):
    assert sam.body.limits() == Limits(blind=False, deaf=False, max_move=None, physical_skills=0, disabled=[])


@pytest.mark.parametrize(("part", "limit"), [("eye", "blind"), ("ear", "deaf")])
def test_it_takes_both_eyes_or_ears_to_lose_the_sense(sam, part, limit):
    sam.hit(f"left_{part}", 4)
    sam.hit(f"left_{part}", 4)
    assert not getattr(sam.body.limits(), limit)
    sam.hit(f"right_{part}", 4)
    assert getattr(sam.body.limits(), limit)


def test_broken_ribs_do_not_stack(sam):
    sam.hit("rib", 5, rolls=FAIL)
    sam.hit("rib", 5, rolls=FAIL)
    assert sam.body.limits().physical_skills == -1


@pytest.mark.parametrize("rolls", [PASS, FAIL])
@pytest.mark.parametrize(
    ("parts", "disabled", "max_move"),
    [
        ("shoulder upper_arm elbow forearm", ["left_arm"], None),
        ("wrist hand fingers", ["left_hand"], None),
        ("hip upper_leg knee lower_leg", ["left_leg"], None),
        ("ankle foot", ["left_foot"], None),
        ("toes", [], 3),
    ],
)
def test_a_crippled_or_amputated_part_limits_its_limb(parts, disabled, max_move, rolls):
    for part in parts.split():
        sam = Given()
        sam.hit(f"left_{part}", 9, "cut", rolls)
        assert (sam.body.limits().disabled, sam.body.limits().max_move) == (disabled, max_move)


@pytest.mark.parametrize(
    ("stats", "injury", "reminders"),
    [
        ({"hp": 30}, 0, []),
        ({"hp": 30}, 5, ["Shock from 5 injury"]),
        ({"hp": 30}, 15, ["Shock from 15 injury"]),
        ({"hp": 30}, 16, ["Shock from 16 injury", "Major wound (16 is over 30/2)"]),
        ({"hp": 30, "pain_threshold": "low"}, 1, ["Shock from 1 injury, doubled by a low pain threshold"]),
        ({"hp": 5, "pain_threshold": "high"}, 1, []),
        ({"hp": 4, "pain_threshold": "high"}, 1, ["Low hit points (3)"]),
    ],
)
def test_the_base_game_is_left_to_reminders(stats, injury, reminders):
    sam = Given(**stats)
    assert [each.split(":")[0] for each in sam.hit("torso_flesh", injury)["reminders"]] == reminders
    assert sam.kinds == []


@pytest.mark.parametrize(
    ("hp", "advice"), [(1, "Move and Dodge"), (0, "roll HT"), (-9, "roll HT"), (-10, "check for death")]
)
def test_the_reminder_of_low_hit_points_grows_graver(hp, advice):
    [reminder] = Given().adjust(hp=hp - 10)["reminders"]
    assert reminder.startswith(f"Low hit points ({hp}): {advice}")
