"""What a body keeps up as it goes must be what a look at all its wounds and conditions would find."""

import random

import pytest

from tests.core.rules.gurps.given import FAIL, PASS, Given
from woundledger.rules.gurps.facts import InjuryDealt, WoundMended


def lifetime(sam, chance):
    places = list(sam.rules.tables.humanoid.locations)
    for step in range(600):
        rolls = chance.choice([PASS, FAIL])
        if step % 50 == 49:
            sam.wait(chance.choice([60, 10**7]))
        elif step % 10 == 9:
            sam.turn(rolls, moved=True)
        elif step % 25 == 23:
            sam.adjust(hp=chance.randint(1, 20))
        else:
            sam.hit(chance.choice(places), chance.randint(1, 9), rolls=rolls)
        yield sam.body


@pytest.mark.parametrize("seed", range(3))
def test_hundreds_of_wounds_and_conditions_stay_in_order(seed):
    sam, wounds = Given({"recovery": True}, ht=10, max_hp=10_000), {}
    for body in lifetime(sam, random.Random(seed)):
        for fact in sam.facts:
            if isinstance(fact, InjuryDealt) and fact.injury:
                wounds[fact.action] = fact.injury
            if isinstance(fact, WoundMended):
                wounds[fact.origin] -= fact.amount
        assert [(w.action, w.injury) for w in body.wounds] == [each for each in wounds.items() if each[1]]
        assert body == body.with_conditions(body.conditions)
        assert sam.rules.abridged(body, 16).wounds == body.wounds[-16:]
    assert len(body.wound_pages) > 2
    assert len(body.distinct) < len(body.conditions)
    whole, short = sam.rules.look(body), sam.rules.look(sam.rules.abridged(body, 16))
    assert (short.marks, short.summary) == (whole.marks, whole.summary)
