import pytest

LAME = "hit aust --by corvac --crit -d 11 -r location=3"


def test_choose_needs_no_number_when_one_pick_offers_that_penalty(dnd4e, state_of):
    dnd4e(LAME)
    dnd4e("hit mira --crit --aim torso")
    dnd4e("choose speed")
    assert state_of("aust")["effective"]["speed"] == 4


def test_choose_asks_for_the_number_when_several_offer_it(dnd4e, state_of):
    dnd4e(LAME)
    dnd4e("hit mira --crit --aim left_leg")
    assert dnd4e("choose speed").refusal == "Several picks are open. Name one of these entries: 5, 6."
    dnd4e("choose 6 speed")
    assert (state_of("aust")["penalties"], state_of("mira")["penalties"]) == ({}, {"speed": 2})


def test_choose_says_when_no_pick_is_open(dnd4e):
    assert dnd4e("choose speed").refusal == "No pick is open."


def test_undoing_an_old_hit_works_the_later_healing_out_again(dnd4e, state_of):
    dnd4e("adjust mira --set 10")
    dnd4e("adjust mira --damage 15")
    dnd4e("surge mira")
    assert dnd4e("undo 6 --reason 'It missed.'").out.splitlines() == [
        "   8  Undo #6 (Mira takes damage)",
        "      Reason: It missed.",
        "      Mira: 12 to 22 hit points.",
    ]
    dnd4e("redo")
    assert state_of("mira")["hp"] == 12


@pytest.mark.parametrize("entry", ["5", "'#5'", "auto-5"])
def test_an_entry_is_named_by_its_number_or_its_id(dnd4e, entry):
    dnd4e(LAME)
    dnd4e("adjust mira -d 1")
    assert "Undo #5 (Corvac hits Aust)" in dnd4e(f"undo {entry}").out


@pytest.mark.parametrize("words", ["undo", "redo", "amend 5 -d 2", "rewind 4", "choose speed"])
def test_a_preview_says_what_the_correction_then_does_and_records_nothing(dnd4e, words):
    dnd4e(LAME)
    dnd4e("adjust mira -d 3")
    dnd4e("undo")
    before = dnd4e("log")

    title, *told, advice = dnd4e(words, "--preview").out.splitlines()

    assert dnd4e("log") == before
    done = dnd4e(words, "--expect", advice.split()[-1]).out.splitlines()
    assert done[: len(told) + 1] == [title.replace("      Preview: ", "   8  "), *told]


def test_confirming_a_stale_preview_shows_the_new_one(dnd4e, state_of):
    dnd4e(f"{LAME} -p speed")
    code = dnd4e("undo 5 --preview").out.split()[-1]
    dnd4e("adjust aust -d 2")

    called = dnd4e("undo 5 --expect", code)

    assert (called.status, state_of("aust")["hp"]) == (1, 19)
    assert "Aust: 19 to 30 hit points" in called.out


def test_amending_one_die_keeps_the_others(dnd4e):
    dnd4e("hit aust -r location=3 -r save=4 -p speed")
    assert "d20 3: right leg; save d20 14 against 10: saved" in dnd4e("amend 5 --roll save=14").out


@pytest.mark.parametrize("change", ["--target MIRA", "target=Mira"])
def test_amend_moves_a_hit_to_another_target(dnd4e, state_of, change):
    dnd4e(f"{LAME} -p speed")
    dnd4e(f"amend 5 {change}")
    assert (state_of("aust")["hp"], state_of("mira")["hp"]) == (32, 37)


def test_amend_turns_a_critical_off(dnd4e, state_of):
    dnd4e(f"{LAME} -p speed -r save=2")
    dnd4e("amend 5 --no-crit")
    assert state_of("aust")["penalties"] == {"speed": 1}


def test_amend_removes_a_field_with_null(dnd4e):
    dnd4e(f"{LAME} -p speed")
    dnd4e("amend 5 attacker=null")
    assert "5  Aust is hit  [amended]" in dnd4e("log").out


def test_a_pick_that_an_amendment_opens_is_offered(dnd4e):
    dnd4e(f"{LAME} -p speed")
    assert "picks for Aust's torso: woundledger choose 5 PENALTY" in dnd4e("amend 5 -r location=15").out


def test_linked_damage_goes_with_its_hit(dnd4e, state_of):
    dnd4e("hit aust -r location=3 -r save=20")
    dnd4e("adjust aust -d 9 --cause 5")
    preview = dnd4e("undo 5 --preview").out
    assert "Linked entry #6 goes with it: Aust takes damage" in preview
    assert "add --keep 6" in preview
    dnd4e("undo 5")
    assert state_of("aust")["hp"] == 32


@pytest.mark.parametrize("words", ["undo 5", "amend 5 --target mira"])
def test_keep_leaves_linked_damage_as_it_is(dnd4e, state_of, words):
    dnd4e("hit aust -r location=3 -r save=20")
    dnd4e("adjust aust -d 9 --cause 5")
    assert "Linked entry #6 stays as it is" in dnd4e(words, "--keep", 6).out
    assert state_of("aust")["hp"] == 23


def test_an_attack_made_under_the_wrong_penalty_is_pointed_out(dnd4e):
    dnd4e("hit mira --crit --aim right_arm -p melee_attack")
    dnd4e("miss corvac --by mira")
    assert "Your call: Mira misses Corvac (#6): made with melee attack -2" in dnd4e("undo 5").out


def test_many_such_attacks_are_listed_by_number_alone(dnd4e):
    dnd4e("hit mira --crit --aim right_arm -p melee_attack")
    for _ in range(12):
        dnd4e("miss corvac --by mira")
    said = dnd4e("undo 5").out
    assert said.count("Your call: ") == 10
    assert "Your call as well: #16, #17" in said


def test_one_redo_restores_a_rewound_round(dnd4e, state_of):
    for words in ("begin", "adjust aust -d 1", "round", "adjust aust -d 2", "adjust aust -d 4"):
        dnd4e(words)
    dnd4e("rewind --round 2")
    assert state_of("aust")["hp"] == 31
    dnd4e("redo")
    assert state_of("aust")["hp"] == 25


def test_a_forgotten_action_is_previewed_and_put_before_an_entry(dnd4e, state_of):
    dnd4e("adjust mira --set 10")
    dnd4e("surge mira")
    preview = dnd4e("adjust mira --damage 15 --before 6 --preview").out
    assert "Mira: 22 to 12 hit points." in preview
    assert state_of("mira")["hp"] == 22
    dnd4e("adjust mira --damage 15 --before 6 --expect", preview.split()[-1])
    assert state_of("mira")["hp"] == 12
    assert "[added before 6]" in dnd4e("log").out


@pytest.mark.parametrize("crit", ["--crit mira", "--crit=Mira"])
def test_crit_names_the_targets_that_it_holds_for(dnd4e, crit):
    dnd4e(f"hit aust mira {crit} --aim torso")
    assert ["critical" in dnd4e(f"log {number}").out for number in (6, 7)] == [False, True]


def test_crit_on_one_who_is_no_target_is_wrong_usage(dnd4e):
    called = dnd4e("hit aust mira --crit=corvac")
    assert (called.status, "none of the targets" in called.err) == (2, True)


@pytest.mark.parametrize("words", ["amend 5 -d 12", "amend 6 --all -d 12"])
def test_an_area_attack_is_amended_for_all_its_targets(dnd4e, state_of, words):
    dnd4e("hit aust mira --by corvac -d 10")
    dnd4e(words)
    assert (state_of("aust")["hp"], state_of("mira")["hp"]) == (20, 36)


def test_damage_is_amended_as_it_was_given(dnd4e, state_of):
    dnd4e("adjust mira --damage 5")
    dnd4e("amend 5 --damage 8")
    assert state_of("mira")["hp"] == 40


def test_a_first_enrolment_is_amended_a_stat_at_a_time(dnd4e, state_of):
    dnd4e("adjust aust --damage 5")
    dnd4e("amend 2 hp=40 reflex=null")
    assert (state_of("aust")["hp"], state_of("aust")["effective"]) == (35, {"speed": 6})


def test_a_miss_becomes_a_hit_on_one_who_has_retired(dnd4e):
    dnd4e("miss aust --by mira")
    dnd4e("retire corvac")
    assert "Corvac" in dnd4e("amend 5 type=hit --target Corvac -d 7").out
    assert "7 damage: 40 to 33 hit points" in " ".join(dnd4e("log 5").out.split())


@pytest.mark.parametrize(
    "words", ["hit -d 1 aust mira --crit mira", "hit aust --by corvac mira -d 1 --crit mira"]
)
def test_crit_names_a_target_that_was_given_after_an_option(dnd4e, state_of, words):
    dnd4e(words)
    assert ["critical" in dnd4e(f"log {number}").out for number in (6, 7)] == [False, True]
    assert state_of("mira")["hp"] == 47


def test_an_enrolment_has_no_damage_to_amend(dnd4e):
    assert dnd4e("amend 2 --damage 3").refusal == "#2 (enroll) has no damage to amend."


@pytest.mark.parametrize(
    ("enrolled", "change", "armour"),
    [
        ("dr.default=2 dr.torso=4", "dr.torso=5", "dr (default 2, torso 5)"),
        ("dr.default=2 dr.torso=4", "dr.torso=null", "dr (default 2)"),
        ("dr=2", "dr.torso=5", "dr (default 2, torso 5)"),
        ("dr=2", """'dr={"torso": 5}'""", "dr (torso 5)"),
    ],
)
def test_a_part_of_a_stat_is_amended_by_itself(cli, enrolled, change, armour):
    cli("start gurps")
    cli(f"enroll orc ht=10 {enrolled}")
    cli(f"amend 2 {change}")
    assert armour in cli("log 2").out


@pytest.mark.parametrize("words", ["undo 5", "choose 5 speed"])
def test_a_correction_does_not_find_itself_by_the_next_number(dnd4e, words):
    assert dnd4e(words).refusal == "No action 5 is recorded."


def test_an_attack_that_missed_several_becomes_a_hit_on_all(dnd4e, state_of):
    dnd4e("miss aust mira --by corvac")
    assert "anything but hit or miss" in dnd4e("amend 6 type=hti").refusal
    dnd4e("amend 5 type=hit -d 12")
    assert (state_of("aust")["hp"], state_of("mira")["hp"]) == (20, 36)


def test_a_marker_that_is_redone_says_what_comes_back(dnd4e):
    for words in ("begin Ford", "round", "end", "undo 7", "undo 6"):
        dnd4e(words)
    assert "Round 2  [undone]" in dnd4e("log 6").out
    assert "Redo #6 (Round 2)" in dnd4e("redo 6").out
    assert "Ford is over." in dnd4e("redo 7").out
    dnd4e("undo 5")
    assert "Ford is an encounter again." in dnd4e("redo 5").out


def test_an_amendment_says_what_it_amends(dnd4e):
    dnd4e("hit aust mira --by corvac")
    assert "Amend #6 (Corvac hits Aust) and 1 more" in dnd4e("amend 5 -d 3").out
    assert "#7 (Corvac hits Mira) is now a miss." in dnd4e("amend 7 type=miss").out
    assert "Aust's enrolment (#2) now:" in dnd4e("amend 2 hp=40").out


def test_an_area_attack_is_named_when_only_its_linked_damage_is_amended(dnd4e):
    for words in ("hit aust mira --by corvac", "adjust aust -d 6 --cause 6", "adjust mira -d 4 --cause 7"):
        dnd4e(words)
    assert "Amend #6 (Corvac hits Aust) and 1 more" in dnd4e("amend 6 --all -d 10").out
