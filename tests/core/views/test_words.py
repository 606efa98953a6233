"""Words and numbers that must not mislead."""

import pytest

from woundledger.engine.commands import GetHistory
from woundledger.views.history import whole_history
from woundledger.views.replay import ReplayRequest, compile_replay
from woundledger.views.spreadsheet import spreadsheet


def replay(game, **wanted):
    return compile_replay(game.campaign.journal, ReplayRequest("Campaign", **wanted))


@pytest.mark.parametrize("order", [("surge", "blow"), ("blow", "surge")])
def test_an_undone_surge_keeps_the_hit_points_of_its_time(game, order):
    game.enroll("tor", hp=37, max_hp=50, surge_value=9)
    game.do("adjust", id="blow", target="tor", hp=-30)
    game.do("surge", id="surge", target="tor")
    for action in order:
        game.do("undo", action=action)
    row, journal = game.row("surge"), game.campaign.journal
    assert row["steps"][-1] == row["players"]["steps"][-1] == "heals 9: 7 to 16 hit points"
    assert "heals 9: 7 to 16" in "".join(spreadsheet(journal, whole_history(journal, GetHistory())))


def test_healing_from_below_zero_counts_as_what_was_healed(game):
    game.do("adjust", target="aust", set=-7)
    game.do("surge", target="aust", healing=15)
    assert replay(game).scenes[0].scores[0].healed == 15


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"armor_divisor": 0}, "armor divisor must be at least 0.001"),
        ({"damage": "lots"}, "damage must be a whole number, not text"),
        ({"damage": 1.5}, "damage must be a whole number, not a fraction"),
        ({"damage": 10**7}, "damage must be at most 1,000,000"),
        ({"missile": 1}, "missile must be true or false, not a number"),
        ({"target": ""}, "target must not be empty"),
        ({"aim": "x" * 300}, "aim must have at most 256 characters"),
        ({"dice": {"area": [1, "2"]}}, "item 2 of a value of dice must be a whole number, not text"),
        ({"dr": {"": 1}}, "a name of dr must not be empty"),
        ({"damge": 1}, "it has no field 'damge' (did you mean 'damage'?)"),
    ],
)
def test_a_refusal_is_in_a_gms_words(blank, fields, message):
    blank.do("start", ruleset="gurps")
    refusal = blank.refusal("hit", **{"target": "sam", "damage": 1, "damage_type": "cr"} | fields)
    assert refusal["message"] == f"Bad hit: {message}."


def test_a_refusal_says_what_can_be_chosen_and_calls_a_creature_by_name(game):
    assert game.refusal("enroll", combatant="x", side="ally")["message"].endswith("choose from foe, party.")
    assert game.refusal("treat", target="aust")["message"] == "Aust has no penalty to treat."


def test_players_read_a_correction_as_a_sentence(game):
    game.wound("ogre", None, id="blow", attacker="aust")
    game.do("choose", action="blow", penalty="speed")
    game.do("amend", action="blow", changes={"damage": 3})
    game.do("undo")
    game.do("undo", action="blow")
    game.do("redo")
    assert [frame.headline for frame in replay(game, for_players=True).table[2:]] == [
        "Aust picks speed for the hit on Foe 1",
        "Corrected: Aust hits Foe 1",
        "A correction is taken back: Aust hits Foe 1",
        "Taken back: Aust hits Foe 1",
        "Brought back: Aust hits Foe 1",
    ]


def test_a_hit_has_the_colour_that_it_left_on_the_token(game):
    game.wound("aust", "initiative", id="first")
    game.wound("aust", "speed", id="second")
    game.wound("aust", None, 20, id="open")
    game.do("hit", id="saved", target="aust", dice={"location": 1, "save": 20})
    rows = [game.row(each) for each in ("first", "second", "open", "saved")]
    assert [set(row["marks"].values()) for row in rows] == [{"hurt"}, {"severe"}, {"hurt"}, set()]
    assert rows[1]["marks"] == rows[1]["players"]["marks"] == game["aust"]["marks"]


@pytest.mark.parametrize("for_players", [False, True])
def test_those_whom_the_first_round_names_were_there_from_the_start(game, for_players):
    game.do("begin", name="Ambush", alias="Ambush")
    game.do("miss", attacker="ogre", target="aust")
    for each in ("wolf", "bat"):
        game.enroll(each, side="foe", alias=each.title())
        game.do("turn", target=each)
        game.do("round")
    frames = replay(game, for_players=for_players).corrected
    assert [frame.headline for frame in frames if frame.kind == "enroll"] == ["Bat arrives"]
    assert {own.name: own.presence for own in frames[0].statuses.values()}["Wolf"] == "here"


def test_a_number_finds_its_entry_and_its_corrections_and_no_other(game):
    for _ in range(100):
        game.do("miss", target="aust")
    for number in (10, 100):
        game.do("undo", action=number)
    found = [[row["number"] for row in game.do("history", text=text)["rows"]] for text in ("#10", "#999")]
    assert found == [[105, 10], []]
