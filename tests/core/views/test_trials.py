"""Trials with fresh dice, against the exact odds."""

from fractions import Fraction

import pytest

from woundledger.engine.parse import parse
from woundledger.engine.timeline import state_of
from woundledger.views.odds import blow_odds
from woundledger.views.whatif.estimates import Sums
from woundledger.views.whatif.script import Question
from woundledger.views.whatif.trials import trials


def rolled(game, count, seed=0, **options):
    found = trials(game.campaign.journal, Question(options=options), count, seed)
    return {each.combatant: {measure.name: measure for measure in each.measures} for each in found.creatures}


def exact(game, blow):
    """Before the blow is recorded."""
    journal = game.campaign.journal
    return blow_odds(journal.rules(), state_of(journal, blow["target"]).body, parse(blow, journal.ruleset))


def agrees(estimate, truth):
    """Within half as much again as the 95% interval, so that no seed has to be chosen."""
    return abs(estimate.value - truth) <= 0.75 * (estimate.high - estimate.low) < 0.1 * max(truth, 1)


def test_4e_wounds_come_as_often_as_the_odds_say_whatever_was_rolled_at_the_table(game):
    odds = exact(game, {"type": "hit", "target": "ogre"})
    game.do("hit", target="ogre", dice={"location": 20, "save": 20})
    found = rolled(game, 4000)["ogre"]
    menus = game.campaign.journal.rules().tables.menu
    points = sum(p * Fraction(sum(menus(at).values()), len(menus(at))) for at, p in odds.locations.items())
    assert agrees(found["Wounded at day's end"].did, odds.wound)
    assert agrees(found["Penalty at day's end"].did, odds.wound * points)


@pytest.mark.parametrize("damage_type", ["cut", "cr"])
def test_gurps_perils_come_as_often_as_the_odds_say(blank, damage_type):
    blank.do("start", ruleset="gurps")
    blank.enroll("osk", ht=10, max_hp=30)
    odds = exact(blank, blow := {"type": "hit", "target": "osk", "damage": 5, "damage_type": damage_type})
    blank.do(**blow)
    found, chances = rolled(blank, 3000)["osk"], odds.conditions
    for peril, conditions in {
        "Knocked out": ["unconscious"],
        "Crippled": ["crippled", "amputated"],
        "Maimed": ["amputated", "blinded", "deafened"],
        "Killed": ["decapitated"],
    }.items():
        assert agrees(found[peril].did, sum(chances.get(each, 0) for each in conditions)), peril
    assert agrees(found["Injury at day's end"].did, sum(n * chance for n, chance in odds.injury.items()))


def test_about_19_intervals_in_20_hold_the_truth(game):
    game.do("hit", target="mira")
    found = [rolled(game, 40, seed)["mira"]["Wounded at day's end"].did for seed in range(200)]
    assert 180 <= sum(each.low <= 0.45 <= each.high for each in found) < 200


def test_what_never_happened_is_not_called_impossible():
    never = Sums()
    for _ in range(100):
        never.add(0)
    assert (never.chance().low, round(never.chance().high, 3)) == (0, 0.037)
    assert never.mean(of_chances=True).high == 0.03


def test_both_rules_get_the_same_dice_and_fights_days_and_nights_are_told_apart(game):
    game.do("begin")
    game.wound("aust", "speed", aim="left_leg", critical=True)
    game.do("hit", target="mira")
    game.do("end")
    game.do("surge", target="aust")
    game.do("rest", target="aust")
    game.do("begin")
    game.wound("aust", "speed", aim="left_leg", critical=True)
    found = rolled(game, 50, rest_eases="all")
    assert {name: (each.did.value, each.would.value) for name, each in found["aust"].items()} == {
        "Penalty after a fight": (2.5, 2),
        "Penalty at day's end": (2, 1.5),
        "Penalty next morning": (1, 0),
        "Wounded at day's end": (1, 1),
        "A stat reaches its cap": (0.5, 0),
    }
    unrested = found["mira"]["Penalty at day's end"]
    assert unrested.did.low < unrested.did.high
    assert (unrested.change.low, unrested.change.high) == (0, 0)


def test_damage_that_came_after_its_hit_counts_in_trials(game):
    game.do("hit", id="blow", target="aust", aim="torso", critical=True)
    game.do("adjust", target="aust", hp=-16, cause="blow")
    game.do("hit", target="mira", aim="torso", critical=True)
    found = rolled(game, 2, wounds_on="bloodied")
    assert [found[each]["Penalty at day's end"].would.value for each in ("aust", "mira")] == [2, 0]
