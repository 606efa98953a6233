"""What a later enrolment does to stats and hit points."""

import pytest


@pytest.fixture
def gurps(blank):
    blank.do("start", ruleset="gurps")
    return blank


def pools(game, combatant):
    return game[combatant]["hp"], game[combatant]["max_hp"]


def test_null_unsets_a_4e_stat(game):
    game.do("enroll", combatant="ogre", stats={"minion": True})
    steps = game.do("enroll", combatant="ogre", stats={"minion": None, "speed": None})["steps"]
    assert (steps, game["ogre"]["stats"]) == (["minion unset, speed unset"], {"max_hp": 91, "save": 2})


def test_null_puts_a_gurps_stat_back_to_its_default(gurps):
    gurps.enroll("sam", ht=10, max_hp=14, dr=3, pain_threshold="high", male=None)
    gurps.do("enroll", combatant="sam", stats={"dr": None, "pain_threshold": None, "max_hp": None})
    assert gurps["sam"]["stats"] == {
        "ht": 10,
        "max_hp": 10,
        "dr": 0,
        "pain_threshold": "normal",
        "male": True,
    }
    assert "needs" in gurps.refusal("enroll", combatant="sam", stats={"ht": None})["message"]


@pytest.mark.parametrize("damage", [0, 3])
def test_hit_points_that_only_defaulted_from_ht_follow_it(gurps, damage):
    gurps.enroll("sam", ht=1)
    gurps.do("adjust", target="sam", hp=-damage)
    gurps.do("enroll", id="right", combatant="sam", stats={"ht": 12})
    assert (pools(gurps, "sam"), gurps["sam"]["owed"]["hp"]) == ((12 - damage, 12), -damage)
    gurps.do("undo", action="right")
    assert pools(gurps, "sam") == (1 - damage, 1)


def test_hit_points_that_were_given_do_not_follow_ht(gurps):
    gurps.enroll("sam", ht=10, max_hp=10)
    gurps.enroll("max", ht=10)
    gurps.do("enroll", combatant="max", stats={"max_hp": 10})
    for each in ("sam", "max"):
        gurps.do("enroll", combatant=each, stats={"ht": 12})
        assert pools(gurps, each) == (10, 10)


@pytest.mark.parametrize(("ruleset", "stats"), [("dnd4e", {}), ("gurps", {"ht": 10})])
def test_a_lowered_maximum_takes_the_hit_points_down_with_it(blank, ruleset, stats):
    blank.do("start", ruleset=ruleset)
    blank.enroll("sam", max_hp=10, **stats)
    blank.do("enroll", combatant="sam", stats={"max_hp": 5})
    assert (pools(blank, "sam"), blank["sam"]["owed"]["hp"]) == ((5, 5), 0)
    blank.do("enroll", combatant="sam", stats={"max_hp": 20})
    assert pools(blank, "sam") == (5, 20)


@pytest.mark.parametrize("thresholds", ["ht", "max_hp"])
def test_a_major_wound_is_over_half_of_the_maximum_hit_points(blank, thresholds):
    blank.do("start", ruleset="gurps", options={"thresholds": thresholds})
    blank.enroll("sam", ht=13, max_hp=17)
    blows = [blank.do("hit", target="sam", aim="rib", damage=each, damage_type="cr") for each in (8, 9)]
    assert [[said for said in blow["reminders"] if "Major" in said] for blow in blows] == [
        [],
        ["Major wound (9 is over 17/2): check for knockdown and stun."],
    ]


def test_an_undo_from_before_a_lowered_maximum_owes_the_sheet_only_what_fits(blank):
    blank.do("start", ruleset="dnd4e")
    blank.enroll("sam", max_hp=40)
    blank.do("adjust", id="harm", target="sam", hp=-30, observed={"hp": -30})
    blank.do("enroll", combatant="sam", stats={"max_hp": 20})
    blank.do("undo", action="harm")
    assert (pools(blank, "sam"), blank["sam"]["owed"]["hp"]) == ((20, 20), 10)
