"""A surge that is spent on someone else."""

import pytest


@pytest.fixture
def given(game):
    for hero in ("aust", "mira"):
        game.wound(hero, "speed", critical=True, damage=20)
    game.do("surge", id="paid", target="aust", healing=0)
    game.do("surge", id="gift", target="mira", own=False, cause="paid", healing=0)
    game.do("adjust", id="healing", target="mira", hp=5, cause="gift")
    return game


def test_each_eases_one_point(given):
    assert [given[hero]["penalties"] for hero in ("aust", "mira")] == [{"speed": 1}] * 2


@pytest.mark.parametrize(
    "correction",
    [
        {"type": "undo"},
        {"type": "amend", "changes": {"lost": True}},
        {"type": "amend", "changes": {"target": "mira", "penalty": None}},
    ],
)
def test_the_gift_and_its_healing_go_when_nobody_else_spent_the_surge(given, correction):
    linked = given.do(action="paid", **correction)["linked"]
    assert [each["action"] for each in linked] == ["gift", "healing"]
    assert (given.row("gift")["stands"], given["mira"]["hp"]) == (False, 28)
    given.do("redo" if correction["type"] == "undo" else "undo")
    assert (given["mira"]["penalties"], given["mira"]["hp"]) == ({"speed": 1}, 33)


def test_a_surge_cannot_be_given_to_its_payer_nor_twice(given):
    again = {"own": False, "cause": "paid"}
    assert "already eases whoever spends it" in given.refusal("surge", target="aust", **again)["message"]
    assert "spent on someone already" in given.refusal("surge", target="ogre", **again)["message"]
    given.do("undo", action="gift")
    given.do("surge", target="ogre", **again)


def test_only_an_own_surge_pays_and_only_for_one_that_is_not(given):
    assert "is not" in given.refusal("surge", target="ogre", own=False, cause="gift")["message"]
    assert "someone else paid for" in given.refusal("surge", target="ogre", cause="paid")["message"]
