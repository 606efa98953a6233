from itertools import count

import pytest

from tests.core.game import Game
from woundledger import Ledger


@pytest.fixture(scope="module")
def new_campaign():
    """Makes empty campaigns. All roll the same dice for the same action id."""
    names = map(str, count())
    with Ledger(":memory:", seed=1) as ledger:
        yield lambda: ledger.campaign(next(names))


@pytest.fixture
def blank(new_campaign):
    return Game(new_campaign())


@pytest.fixture
def game(blank):
    """A 4e campaign with two heroes and an ogre."""
    blank.do("start", id="start", ruleset="dnd4e")
    blank.enroll("aust", max_hp=32, speed=6, reflex=16, melee_attack=7)
    blank.enroll("mira", max_hp=48, speed=5)
    blank.enroll("ogre", side="foe", max_hp=91, speed=8, save=2)
    return blank
