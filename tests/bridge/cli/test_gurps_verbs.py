import pytest


@pytest.fixture
def gurps(cli):
    cli("start gurps")
    cli("enroll orc --name Orc ht=10 max_hp=30 dr=2")
    return cli


def conditions(state):
    return {(each["kind"], each["location"]) for each in state["conditions"]}


def test_a_hit_takes_the_faces_of_dice_rolled_by_hand(gurps, state_of):
    called = gurps("hit orc -d 9 -t cut -r area=3,4,4 -r part=3 -r amputation=13")
    assert "9 cut - DR 2 = 7, x1.5 = 10, capped at 6 (note 3): left forearm crippled" in called.out
    assert conditions(state_of("orc")) == {("amputated", "left_forearm")}


def test_a_hit_reminds_of_the_base_game(gurps):
    assert "Major wound" in gurps("hit orc -d 18 -t cr --aim torso_flesh").out


@pytest.mark.parametrize(
    ("options", "injury"),
    [("", 3), ("--dr 4", 1), ("--divisor 2", 4), ("--divisor 0.5", 1), ("--ignores-dr", 5)],
)
def test_armour_can_be_overruled(gurps, state_of, options, injury):
    gurps(f"hit orc -d 5 -t cr --aim torso_flesh {options}")
    assert state_of("orc")["hp"] == 30 - injury


def test_a_missile_in_the_eye_reaches_the_brain(gurps, state_of):
    gurps("hit orc -d 3 -t cr --aim 'left eye' --missile")
    assert state_of("orc")["hp"] == 26


def test_a_blow_that_severs_can_amputate(gurps, state_of):
    gurps("hit orc -d 9 -t cr --aim left_hand --severs -r amputation=18")
    assert conditions(state_of("orc")) == {("amputated", "left_hand")}


def test_status_has_one_line_for_all_that_a_blow_did(gurps):
    gurps("hit orc -d 6 -t cr --aim cranium")
    assert (
        "   3  cranium: 8 injury, stunned, unconscious for at least 15 minutes"
        in gurps("status").out.splitlines()
    )


def test_check_rolls_for_an_impaired_joint(gurps):
    gurps("hit orc -d 6 -t cr --aim left_elbow")
    assert "HT 10, rolled 14: the left elbow fails" in gurps("check orc left_elbow -r use=14").out


def test_moving_on_hurt_toes_risks_a_fall(gurps, state_of):
    gurps("hit orc -d 6 -t cr --aim left_toes")
    gurps("turn orc -r fall=12")
    assert ("prone", "left_toes") not in conditions(state_of("orc"))
    gurps("turn orc --moved -r fall=12")
    assert ("prone", "left_toes") in conditions(state_of("orc"))


def test_waiting_ends_immobility(gurps, state_of):
    gurps("hit orc -d 7 -t cr --aim spine -r knockout=3 -r spine=18 -r minutes=2")
    gurps("wait 119")
    assert conditions(state_of("orc")) == {("immobilized", "spine")}
    gurps("wait 1m")
    assert conditions(state_of("orc")) == set()


def test_treat_ends_a_condition_at_one_location(gurps, state_of):
    gurps("hit orc -d 6 -t cr --aim left_elbow")
    gurps("hit orc -d 6 -t cr --aim right_knee")
    gurps("treat orc impaired --at right_knee")
    assert conditions(state_of("orc")) == {("impaired", "left_elbow")}


def test_amend_changes_the_damage_type(gurps, state_of):
    gurps("hit orc -d 6 -t cr --aim torso_flesh")
    gurps("amend 3 --type imp")
    assert state_of("orc")["hp"] == 22


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hit orc -d 3", "damage type is missing"),
        ("hit orc -d 3 -t cr --crit", "critical"),
        ("surge orc", "surge"),
    ],
)
def test_what_the_rule_set_lacks_or_needs_is_named(gurps, words, cause):
    assert cause in gurps(words).refusal
