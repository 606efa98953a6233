from collections import Counter
from itertools import product

import pytest

from woundledger.rules.dice import Die
from woundledger.views.replay.statistics import ways


@pytest.fixture
def scores(replay):
    def by_name(**wanted):
        compiled = replay(**wanted)
        return {compiled.cast[who].name: score for who, score in compiled.scenes[0].scores.items()}

    return by_name


def test_damage_that_the_sheet_applied_counts_for_whoever_struck_the_blow(game, scores):
    game.wound("aust", "speed", attacker="ogre", id="blow")
    game.do("adjust", target="aust", hp=-12, cause="blow")
    game.do("adjust", target="aust", hp=-3)
    assert (scores()["Ogre"].dealt, scores()["Ogre"].hits, scores()["Aust"].taken) == (12, 1, 15)


def test_temporary_hit_points_count_when_lost_and_not_when_granted(game, scores):
    game.do("adjust", target="aust", temp_hp=5)
    game.wound("aust", "speed", damage=8)
    assert (scores()["Aust"].taken, scores()["Aust"].healed) == (8, 0)


def test_setting_hit_points_is_neither_damage_nor_healing(game, scores):
    game.do("adjust", target="aust", set=3)
    game.do("adjust", target="aust", set=32)
    assert (scores()["Aust"].taken, scores()["Aust"].healed) == (0, 0)


def test_a_death_counts_for_whoever_dealt_it_and_revival_is_no_healing(game, scores):
    game.wound("aust", "speed", attacker="ogre", damage=99)
    game.do("revive", target="aust", hp=20)
    game.do("slay", target="aust")
    game.do("slay", target="aust")
    game.do("revive", target="aust")
    aust, ogre = scores()["Aust"], scores()["Ogre"]
    assert (aust.deaths, aust.kills, aust.healed, aust.taken) == (2, 0, 0, ogre.dealt)
    assert (ogre.deaths, ogre.kills) == (0, 1)


def test_damage_counts_even_where_hit_points_are_not_tracked(game, scores):
    game.enroll("ghost")
    game.wound("ghost", "speed", attacker="aust", damage=6)
    assert (scores()["Aust"].dealt, scores()["Ghost"].taken) == (6, 6)


def test_a_saved_hit_is_no_wound_and_a_lost_surge_is_not_spent(game, scores):
    game.do("hit", target="aust", dice={"location": 20, "save": 20})
    game.wound("aust", "speed", damage=20)
    game.do("surge", target="aust", healing=8)
    game.do("surge", target="aust", lost=True)
    aust = scores()["Aust"]
    assert (aust.wounds, aust.counts["surges"], aust.healed, aust.struck) == (
        1,
        1,
        8,
        {"head": 1, "right leg": 1},
    )


def test_the_dice_of_an_undone_hit_are_not_counted(game, replay):
    game.wound("aust", "speed", location=2)
    game.wound("aust", "speed", location=3)
    game.do("undo")
    assert {each.name: each.totals for each in replay().scenes[0].throws} == {
        "location": {2: 1},
        "save": {1: 1},
    }


@pytest.mark.parametrize("die", [Die(1, 20), Die(3, 6)], ids=str)
def test_the_ways_of_a_die_are_those_of_every_throw(die):
    assert ways(die) == Counter(map(sum, product(range(1, die.sides + 1), repeat=die.count)))
