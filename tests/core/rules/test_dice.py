from collections import Counter

import pytest

from woundledger import RefusalError
from woundledger.rules.dice import ActionDice, Die, Roll, check_dice

D20, THREE_D6 = Die(1, 20), Die(3, 6)


def test_a_given_die_beats_a_recorded_one_which_beats_a_new_one():
    recorded = {name: Roll(name, D20, 7, (7,), given=False) for name in ("location", "save")}
    cup = ActionDice({"location": 3}, recorded, b"secret", "h1")
    assert (cup.roll("location", D20).total, cup.roll("save", D20).total) == (3, 7)


def test_several_dice_are_given_as_faces_or_as_a_total():
    cup = ActionDice({"area": [3, 4, 4], "stun": 11}, {}, b"", "h1")
    assert [
        (roll.total, roll.faces) for roll in (cup.roll("area", THREE_D6), cup.roll("stun", THREE_D6))
    ] == [
        (11, (3, 4, 4)),
        (11, ()),
    ]


def test_a_derived_die_hangs_on_the_secret_the_action_and_its_name():
    def roll(secret=b"secret", action="h1", name="save"):
        return ActionDice({}, {}, secret, action).roll(name, Die(20, 20)).faces

    assert roll() == roll()
    assert len({roll(), roll(secret=b"other"), roll(action="h2"), roll(name="location")}) == 4


def test_derived_dice_are_fair_and_independent():
    pairs = Counter(
        ActionDice({}, {}, b"secret", str(n)).roll("area", Die(2, 6)).faces for n in range(18_000)
    )
    chi_squared = sum((seen - 500) ** 2 / 500 for seen in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # Fair dice pass this 999 times in 1,000, and the secret is fixed.


@pytest.mark.parametrize(
    "given", [{"save": 0}, {"save": 21}, {"save": []}, {"area": 2}, {"area": [3, 4]}, {"area": [1, 1, 7]}]
)
def test_an_impossible_die_is_refused(given):
    with pytest.raises(RefusalError, match="cannot show"):
        check_dice(given, {"save": D20, "area": THREE_D6})
