import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fights import SEEDED
from woundledger.views.discord import for_discord
from woundledger.views.replay import ReplayRequest, compile_replay
from woundledger.views.replay.model import RecapPart


def told(game, **wanted):
    fight = compile_replay(game.campaign.journal, ReplayRequest("Campaign", "last", **wanted))
    return {part.heading: part.lines for part in fight.scenes[0].recap}


@pytest.fixture
def ford(game):
    game.do("begin", name="The ford")
    game.wound("aust", "speed", attacker="ogre", id="club", critical=True, **{"with": "Greatclub"})
    game.do("adjust", target="aust", hp=-34, cause="club")
    game.do("round", round=2)
    game.do("surge", target="aust", healing=8, penalty="speed")
    game.do("hit", target="ogre", attacker="mira", damage=999, dice={"save": 20}, **{"with": "Fireball"})
    return game


def test_a_recap_tells_who_fell_the_closest_call_the_worst_wound_and_what_lasts(ford):
    assert told(ford) == {
        "Who fell": [
            "Ogre dropped Aust with Greatclub in round 1.",
            "Mira killed Ogre with Fireball in round 2.",
        ],
        "The closest call": [
            "Aust was down to -2 of 32 hit points in round 1, struck by Ogre with Greatclub."
        ],
        "The worst wound": ["Aust, in the right leg in round 1, struck by Ogre with Greatclub: speed -2."],
        "Into next week": [
            "Aust: 8 of 32 hit points; speed -1, now 5.",
            "Mira: 48 of 48 hit points; no wounds.",
        ],
    }


def test_a_recap_is_of_the_fight_as_corrected(ford):
    ford.do("undo", action="club")
    assert told(ford)["Who fell"] == ["Mira killed Ogre with Fireball in round 2."]
    assert told(ford).keys() == {"Who fell", "Into next week"}


def test_the_players_recap_names_no_secret_blow_and_no_foe(ford):
    ford.do("amend", action="club", changes={"secret": True})
    assert not re.search("Ogre|Greatclub|speed", repr(told(ford, for_players=True)))
    assert told(ford, for_players=True)["Who fell"][-1] == "Mira killed Foe 1 with Fireball in round 2."


def test_a_dead_hero_had_no_close_call(ford):
    ford.do("slay", target="aust")
    parts = told(ford)
    assert "The closest call" not in parts
    assert parts["Who fell"][-1] == "Aust died in round 2, last struck by Ogre with Greatclub."
    assert parts["Into next week"][0] == "Aust is dead."


def test_a_crippled_hand_is_worse_than_a_deeper_cut(blank):
    blank.do("start", ruleset="gurps")
    blank.do("enroll", combatant="sam", name="Sam", stats={"ht": 10, "max_hp": 40})
    blank.do("begin")
    blank.do("hit", target="sam", aim="left_hand", damage=5, damage_type="cut")
    blank.do("hit", target="sam", aim="torso_flesh", damage=9, damage_type="cut")
    assert told(blank)["The worst wound"][0].startswith("Sam, in the left hand")


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("@everyone", "\\@\u200beveryone"),
        ("<@&12>", "\\<\u200b\\@\u200b\\&12\\>"),
        ("||**Orc**||", "\\|\\|\\*\\*Orc\\*\\*\\|\\|"),
        ("[a](http://b.example)", "\\[a\\](http:\u200b/\u200b/\u200bb.example)"),
        (":skull:\n# Orc", ":\u200bskull: \\#\u200b Orc"),
        ("1. Orc", "1\\. Orc"),
    ],
)
def test_a_name_is_neither_a_mention_nor_markup_in_discord(name, written):
    assert for_discord("Ford", [RecapPart("Who fell", [name])]) == f"## Ford\n\n**Who fell**\n- {written}"


SHAPES = st.tuples(st.text("a@*🐉", min_size=1, max_size=4), st.integers(1, 200), st.integers(1, 60))


@settings(SEEDED, max_examples=50)
@given(st.lists(SHAPES, max_size=4))
def test_a_message_fits_discord_and_counts_what_it_leaves_out(shapes):
    parts = [RecapPart("Part", [word * times] * lines) for word, times, lines in shapes]
    message = for_discord("@" * 500, parts)
    assert len(message.encode("utf-16-le")) <= 2 * 2000
    left_out = [*map(int, re.findall(r"^- and (\d+) more$", message, re.MULTILINE))]
    assert message.count("\n- ") - len(left_out) + sum(left_out) == sum(len(part.lines) for part in parts)
