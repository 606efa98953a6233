"""A preview names everything that will change, and a rewind leaves no trace in what follows."""

import pytest

from woundledger.views.replay import ReplayRequest, compile_replay


@pytest.fixture
def third_round(game):
    game.do("begin")
    game.wound("aust", "speed", id="first", attacker="ogre")
    for number in (2, 3):
        game.do("round", id=f"round {number}")
        game.do("miss", id=f"miss {number}", target="aust")
    return game


def previewed(game, kind, **fields):
    return game.do(kind, preview=True, **fields)["consequences"]


def rounds(game):
    frames = compile_replay(game.campaign.journal, ReplayRequest("Campaign")).corrected
    rows = reversed(game.do("history")["rows"])
    told = [row["round"] for row in rows if row["type"] == "round" and row["stands"]]
    assert told == [frame.round for frame in frames if frame.kind == "round"]
    return told


def test_a_change_of_secrecy_is_named_with_what_it_takes_along(third_round):
    third_round.do("adjust", target="aust", hp=-1, cause="first")
    assert previewed(third_round, "amend", action="first", changes={"secret": True}) == [
        "#6 (Ogre hits Aust) becomes secret: players will no longer see it.",
        "#11 (Aust takes damage) becomes secret: players will no longer see it.",
    ]


def test_a_rewind_says_that_a_hit_becomes_public_again(third_round):
    third_round.do("amend", action="first", changes={"secret": True})
    assert previewed(third_round, "rewind", round=3) == [
        "The edit #11 of #6 (Ogre hits Aust) is taken back.",
        "#6 (Ogre hits Aust) becomes public: players will see it.",
    ]
    third_round.do("rewind", round=3)
    assert previewed(third_round, "redo")[0] == "The edit #11 of #6 (Ogre hits Aust) is brought back."


def test_a_rewind_names_the_undo_that_it_takes_back(third_round):
    third_round.do("undo", action="miss 2")
    assert previewed(third_round, "rewind", round=3) == [
        "The undo #11 is taken back: #8 (Aust is missed) stands again."
    ]


def test_surges_that_a_sheet_gets_back_or_loses_are_named(game):
    game.do("surge", id="drain", target="aust", lost=True)
    assert previewed(game, "undo") == ["Aust: surges lost 1 to 0."]
    game.do("rest", target="aust", observed={"surges": 3})
    assert previewed(game, "undo")[-1] == "Aust has 3 surges fewer."


def test_an_attack_is_said_to_be_made_with_the_penalty_that_it_had(game):
    game.wound("aust", "melee_attack", 8, id="heavy", critical=True)
    game.wound("aust", "melee_attack", 8, id="light")
    game.do("miss", attacker="aust", target="ogre")
    game.do("undo", action="light")
    assert game.do("redo", preview=True)["attacks"] == []
    (attack,) = game.do("undo", action="heavy")["attacks"]
    assert attack["text"].endswith("made with melee attack -3, and should have had none.")


def test_a_hit_and_its_linked_damage_are_amended_in_one_stroke(game):
    game.wound("aust", "speed", id="blow")
    game.do("adjust", id="Damage", target="aust", hp=-10, cause="blow")
    game.do("adjust", id="other", target="ogre", hp=-1)
    linked = [{"action": "Damage", "changes": {"hp": -12}}]
    game.do("amend", action="blow", changes={"target": "mira"}, linked=linked)
    assert (game["aust"]["hp"], game["mira"]["hp"]) == (32, 36)
    game.do("undo")
    assert (game["aust"]["hp"], game["mira"]["hp"]) == (22, 48)
    game.do("amend", action="blow", changes={}, linked=linked)
    assert game["aust"]["hp"] == 20
    stray = [{"action": "other", "changes": {"hp": -2}}]
    assert "not linked" in game.refusal("amend", action="blow", changes={}, linked=stray)["message"]


def test_after_a_rewind_each_round_is_told_once(third_round):
    third_round.do("rewind", round=2)
    assert rounds(third_round) == [2]
    assert third_round.refusal("rewind", round=3)["code"] == "unknown_round"
    third_round.do("round", round=2)
    third_round.do("miss", target="mira")
    third_round.do("round")
    assert rounds(third_round) == [2, 3]


def test_a_second_rewind_goes_back_to_the_same_start(third_round):
    third_round.do("rewind", round=2)
    third_round.do("adjust", target="aust", hp=-3)
    third_round.do("round", round=2)
    third_round.do("adjust", target="aust", hp=-4)
    third_round.do("rewind", round=2)
    assert third_round["aust"]["hp"] == 32


def test_a_redo_brings_the_rounds_back_unless_they_were_played_anew(third_round):
    third_round.do("rewind", round=2)
    third_round.do("redo")
    assert rounds(third_round) == [2, 3]
    third_round.do("rewind", round=2)
    third_round.do("round")
    third_round.do("redo")
    assert rounds(third_round) == [2, 3]


def test_a_rewind_to_an_action_says_which_round_it_goes_back_to(third_round):
    assert previewed(third_round, "rewind", action="first") == ["The fight goes from round 3 to round 1."]


def test_undoing_an_enrolment_names_every_stat_that_it_set(game):
    game.do(
        "enroll", id="e", combatant="ogre", alias="Brute", stats={"save": 5, "minion": True, "max_hp": 95}
    )
    assert previewed(game, "undo", action="e") == [
        "Ogre: save 5 to 2, minion yes to none, 95 to 91 maximum hit points, name for players Brute to none."
    ]


def test_a_surge_that_becomes_a_lost_one_is_called_so(game):
    game.do("surge", id="surge", target="aust")
    told = game.do("amend", action="surge", changes={"lost": True}, preview=True)["consequences"]
    assert told[-1].endswith("now: Aust loses a surge.")


def test_an_amount_that_later_healing_evens_out_is_still_named(game):
    game.do("adjust", id="damage", target="aust", hp=-5)
    game.do("adjust", target="aust", hp=8)
    assert game.do("amend", action="damage", changes={"hp": -7}, preview=True)["consequences"] == [
        "#5 (Aust takes damage) now: 7 damage: 32 to 25 hit points.",
        "It comes to the same in the end.",
    ]
