from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.core.rules.dnd4e.given import Given as Given4e
from tests.core.rules.gurps.given import Given
from woundledger import RefusalError
from woundledger.rules.dice import Die
from woundledger.rules.dnd4e.actions import Hit as Hit4e
from woundledger.rules.gurps.actions import Hit
from woundledger.views.odds import blow_odds, distribution, location_odds


def counted(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def odds_of(given, **fields):
    return blow_odds(given.rules, given.body, Hit(target="sam", **{"damage_type": "cr"} | fields))


@pytest.mark.parametrize("die", [Die(1, 20), Die(2, 10), Die(3, 6), Die(4, 1)])
def test_a_distribution_counts_every_fall_of_the_faces(die):
    assert distribution(die) == counted(map(sum, product(range(1, die.sides + 1), repeat=die.count)))


def test_4e_locations_have_their_share_of_the_d20():
    faces = {"right_leg": 3, "left_leg": 4, "right_arm": 3, "left_arm": 3, "torso": 6, "head": 1}
    assert location_odds(Given4e().rules) == {name: Fraction(count, 20) for name, count in faces.items()}


def test_gurps_locations_agree_with_striking_once_for_every_fall_of_the_dice():
    falls = product(product(range(1, 7), repeat=3), range(1, 7), (1, 2))
    dice = ({"area": list(area), "part": part, "side": side} for area, part, side in falls)
    assert location_odds(Given().rules) == counted(
        Given().hit(None, 0, dice=each)["location"] for each in dice
    )


def test_an_aim_leaves_only_the_rest_to_chance():
    assert location_odds(Given().rules, "eye") == {"right_eye": Fraction(1, 2), "left_eye": Fraction(1, 2)}


@pytest.mark.parametrize(
    ("stats", "critical", "chance"),
    [
        ({}, False, "9/20"),
        ({"save": 2}, False, "7/20"),
        ({"save": 9}, False, "0"),
        ({"save": -11}, False, "1"),
        ({"save": 9}, True, "1"),
        ({"minion": True}, True, "0"),
        ({"fortitude": 10, "athletics": 0, "endurance": 0}, True, "7/10"),
    ],
)
def test_the_chance_of_a_4e_wound_follows_the_save_and_the_caps(stats, critical, chance):
    aust = Given4e(**stats)
    assert blow_odds(aust.rules, aust.body, Hit4e(target="aust", critical=critical)).wound == Fraction(chance)


def test_each_condition_has_the_chance_of_failing_its_roll():
    # At HT 10: 108 of 216 rolls fail against 10, and 181 against 10 - 3.
    odds = odds_of(Given(), aim="jaw", damage=3)
    assert odds.conditions == {"stunned": Fraction(181, 216), "unconscious": Fraction(1, 2)}
    assert (odds.injury, odds.wound) == ({3: 1}, 1)


def test_an_amputated_limb_does_not_count_as_crippled_too():
    odds = odds_of(Given(ht=12), aim="hand", damage=9, damage_type="cut")
    assert odds.conditions == {"crippled": Fraction(160, 216), "amputated": Fraction(56, 216)}


def test_an_unaimed_blow_weighs_each_location_by_its_chance():
    odds = odds_of(Given(dr={"default": 9, "rib": 0}), damage=5, damage_type="burn")
    rib, head = Fraction(104, 216) / 6, Fraction(4, 216)
    assert odds.injury == {0: 1 - rib, 5: rib}
    assert odds.conditions == {"broken_rib": rib / 2, "unconscious": head / 2}
    assert odds.wound == rib


def test_a_blow_with_more_rolls_than_can_be_counted_is_refused(monkeypatch):
    monkeypatch.setattr("woundledger.views.odds.MOST_FALLS", 100)
    assert odds_of(Given(), aim="rib", damage=5).conditions == {"broken_rib": Fraction(1, 2)}
    with pytest.raises(RefusalError, match="too many rolls"):
        odds_of(Given(), aim="jaw", damage=5)
