import pytest

LAME = "hit aust --by corvac --crit --damage 11 --roll location=3"


def test_a_hit_shows_its_number_and_arithmetic(dnd4e):
    assert dnd4e(f"{LAME} --pick speed").out.splitlines() == [
        "   5  Corvac hits Aust",
        "      d20 3: right leg; critical, no save; speed -2, now 4; 11 damage: 32 to 21 hit points",
    ]


def test_a_hit_without_a_pick_lists_the_offers_and_how_to_answer(dnd4e):
    lines = dnd4e(LAME).out.splitlines()
    assert "      Corvac picks for Aust's right leg: woundledger choose 5 PENALTY" in lines
    assert "        speed       -2  1 more to the cap" in lines


def test_a_pick_that_was_open_already_is_not_listed_again(dnd4e):
    dnd4e(LAME)
    assert dnd4e("miss mira --by corvac").out == "   6  Corvac misses Mira\n"


def test_several_targets_are_one_attack_that_one_undo_takes_back(dnd4e, state_of):
    dnd4e("hit aust mira --by corvac -d 5")
    assert (state_of("aust")["hp"], state_of("mira")["hp"]) == (27, 43)
    dnd4e("undo")
    assert (state_of("aust")["hp"], state_of("mira")["hp"]) == (32, 48)


def test_a_combatant_answers_to_its_name_in_any_case(dnd4e, state_of):
    dnd4e("enroll Actor.x7Kq --name 'Old Tam' hp=20")
    dnd4e("adjust 'old tam' --damage 4")
    dnd4e("adjust AUST --damage 4")
    assert (state_of("Actor.x7Kq")["hp"], state_of("aust")["hp"]) == (16, 28)


def test_a_name_that_several_share_is_not_guessed(dnd4e):
    dnd4e("enroll g1 --name Goblin")
    dnd4e("enroll g2 --name Goblin")
    assert dnd4e("hit goblin").refusal == "Several are called 'goblin'. Give one's id: 'g1', 'g2'."


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("hit auts", "No combatant 'auts'. Did you mean 'aust'?"),
        ("hit aust -r location=21", "The location die is d20: it cannot show 21."),
        ("hit aust nobody", "No combatant 'nobody'. Known: 'aust', 'mira', 'corvac'."),
        ("treat aust", "Aust has no penalty to treat."),
    ],
)
def test_a_refusal_is_one_line_and_records_nothing(dnd4e, words, refusal):
    before = dnd4e("log")
    assert dnd4e(words).refusal == refusal
    assert dnd4e("log") == before


def test_a_surge_heals_and_eases(dnd4e):
    dnd4e(f"{LAME} --pick speed")
    assert "heals 8: 21 to 29 hit points; speed eased by 1, now 5" in dnd4e("surge aust").out


def test_a_surge_paid_by_another_counts_for_the_payer_and_heals_the_target(dnd4e, state_of):
    dnd4e("hit aust mira -d 20 --aim left_leg --crit --pick speed")
    dnd4e("surge aust --paid-by mira --healing 10")
    aust, mira = state_of("aust"), state_of("mira")
    assert (aust["hp"], aust["surges_spent"], aust["penalties"]) == (22, 0, {"speed": 1})
    assert (mira["hp"], mira["surges_spent"], mira["penalties"]) == (28, 1, {"speed": 1})


def test_a_lost_surge_neither_heals_nor_eases(dnd4e, state_of):
    dnd4e(f"{LAME} --pick speed")
    assert "Aust loses a surge" in dnd4e("surge aust --lost").out
    assert (state_of("aust")["hp"], state_of("aust")["penalties"]) == (21, {"speed": 2})


@pytest.mark.parametrize(
    ("option", "hp", "temp_hp"),
    [("-d 5", 15, 0), ("--heal 50", 32, 0), ("--shift -3", 17, 0), ("--set 0", 0, 0), ("--temp 5", 20, 5)],
)
def test_adjust_moves_hit_points(dnd4e, state_of, option, hp, temp_hp):
    dnd4e("adjust aust --set 20")
    dnd4e(f"adjust aust {option}")
    assert (state_of("aust")["hp"], state_of("aust")["temp_hp"]) == (hp, temp_hp)


def test_treat_lifts_only_the_penalty_named(dnd4e, state_of):
    dnd4e(f"{LAME} --pick speed")
    dnd4e(f"{LAME} --pick reflex")
    dnd4e("treat aust speed")
    assert state_of("aust")["penalties"] == {"reflex": 2}


@pytest.mark.parametrize(
    "words",
    ["hit aust", "miss aust", "surge aust", "adjust aust -d 1", "turn aust", "retire aust", "enroll x"],
)
def test_a_secret_action_is_recorded_so(dnd4e, words):
    dnd4e(words, "--secret")
    assert "[secret]" in dnd4e("log -n 1").out


def test_a_rest_brings_back_hit_points_and_surges(dnd4e):
    dnd4e("adjust aust --set 1")
    dnd4e("surge aust --healing 4")
    assert (
        "Aust takes an extended rest\n      5 to 32 hit points; 1 surge regained\n" in dnd4e("rest Aust").out
    )


def test_a_surge_that_another_paid_for_goes_with_the_payment(dnd4e):
    paid = dnd4e("surge aust --paid-by mira").out.splitlines()[1].split()[0]
    assert "goes with it: A surge is spent on Aust" in dnd4e(f"undo {paid}").out
