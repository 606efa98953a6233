import pytest
from hypothesis import assume, given, settings

from tests.core.fights import SEEDED, fights
from tests.core.game import Game

NOTHING = {"hp": 0, "temp_hp": 0, "surges": 0}


@pytest.fixture
def worn(game):
    """Aust is on 20 of 32 with 4 temporary hit points and a surge spent, and his sheet says the same."""
    game.wound("aust", "speed", id="hit", critical=True, damage=20, observed={"hp": -20})
    game.do("surge", id="surge", target="aust", observed={"hp": 8, "surges": -1})
    game.do("adjust", target="aust", temp_hp=4, observed={"temp_hp": 4})
    return game


def test_a_rest_restores_the_pools_and_eases_nothing(worn):
    steps = worn.do("rest", target="aust")["steps"]
    assert steps == ["20 to 32 hit points", "4 to 0 temporary hit points", "1 surge regained"]
    aust = worn["aust"]
    assert (aust["hp"], aust["temp_hp"], aust["surges_spent"], aust["penalties"]) == (32, 0, 0, {"speed": 1})
    assert aust["owed"] == {"hp": 12, "temp_hp": -4, "surges": 1}


@pytest.mark.parametrize(("hp", "surges"), [(12, 1), (12, 4), (5, 0), (0, -2)])
def test_a_rest_that_the_sheet_made_is_left_as_it_is_and_its_undo_takes_back_just_that(worn, hp, surges):
    worn.do("rest", id="rest", target="aust", observed={"hp": hp, "temp_hp": -4, "surges": surges})
    assert (worn["aust"]["hp"], worn["aust"]["owed"]) == (20 + hp, NOTHING)
    worn.do("undo", action="rest")
    assert (worn["aust"]["hp"], worn["aust"]["owed"]) == (20, {"hp": -hp, "temp_hp": 4, "surges": -surges})


def test_a_correction_before_a_rest_reaches_the_sheet_only_once_the_rest_is_undone(worn):
    worn.do("rest", id="rest", target="aust", observed={"hp": 5, "temp_hp": -4, "surges": 3})
    worn.do("undo", action="surge")
    assert (worn["aust"]["hp"], worn["aust"]["owed"]) == (25, NOTHING)
    worn.do("undo", action="rest")
    assert worn["aust"]["owed"] == {"hp": -5 - 8, "temp_hp": 4, "surges": -3 + 1}


def test_damage_that_never_reached_the_sheet_does_not_follow_it_past_a_rest_that_says_its_end(worn):
    worn.do("adjust", target="aust", shift=-10)
    worn.do("rest", target="aust", hp=32, observed={"hp": 12, "temp_hp": -4, "surges": 1})
    assert (worn["aust"]["hp"], worn["aust"]["owed"]) == (32, NOTHING)


def test_a_rest_tracks_no_hit_points_that_were_not_tracked(game):
    game.enroll("guest")
    game.do("rest", target="guest", observed={"hp": 5})
    assert game["guest"]["hp"] is None


@settings(SEEDED, max_examples=10)
@given(fights(["dnd4e"]))
def test_no_undo_of_an_earlier_action_moves_a_sheet_after_a_rest(new_campaign, fight):
    game = Game(new_campaign())
    for command in fight.commands(game.campaign):
        game.campaign.send(command)
    assume("max_hp" in fight.sent[1]["stats"])  # Else an undo could end the tracking of hit points.
    game.do("enroll", combatant="aust")
    game.do("revive", target="aust")
    game.do("rest", target="aust", observed={"hp": 3, "surges": 2})
    owed = game["aust"]["owed"]
    for command in fight.sent:
        if command["type"] in ("hit", "surge", "adjust", "rest"):
            game.reply("undo", action=command["id"])
            assert game["aust"]["owed"] == owed
