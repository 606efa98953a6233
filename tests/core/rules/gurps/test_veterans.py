"""What a body keeps up as it goes must be what a look at all its wounds and conditions would find."""

import random

import pytest
from msgspec.structs import replace

from tests.core.rules.gurps.given import FAIL, PASS, Given
from woundledger.rules.gurps.conditions import Condition, Conditions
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
        assert body.conditions == Conditions().plus(*body.conditions)
        assert sam.rules.abridged(body, 16).wounds == body.wounds[-16:]
    assert len(body.wound_pages) > 2
    assert len(body.conditions.distinct) < len(body.conditions)
    whole, short = sam.rules.look(body), sam.rules.look(sam.rules.abridged(body, 16))
    assert (short.marks, short.summary) == (whole.marks, whole.summary)


def with_one_changed(conditions, old, new, *, by_action):
    if by_action:
        return conditions.changing_those_of(old.action, lambda c: new if c == old else c)
    return conditions.changing(lambda c: c.kind == old.kind, lambda c: new if c == old else c)


@pytest.mark.parametrize("seed", range(3))
def test_pages_of_conditions_hold_what_a_plain_list_would(seed):
    chance, paged, plain = random.Random(seed), Conditions(), []
    kinds = ["impaired"] * 8 + ["crippled", "stunned"]
    for step in range(300):
        gained = Condition(chance.choice(kinds), chance.choice("abc"), f"a{step // 3}", None, step)
        paged, plain = paged.plus(gained), [*plain, gained]
        old = chance.choice(plain)
        new = chance.choice([None, replace(old, seconds=60), old, old])
        paged = with_one_changed(paged, old, new, by_action=step % 2)
        plain = [each for each in (new if c == old else c for c in plain) if each]
        assert (list(paged), len(paged)) == (plain, len(plain))
        assert list(paged.distinct) == list({(c.kind, c.location, c.seconds): c for c in plain}.values())
        assert paged.where(lambda c: c.seconds) == [c for c in plain if c.seconds]
    assert len(paged.pages) > 5


def test_ending_a_stun_does_not_go_through_years_of_old_conditions():
    old = [Condition("impaired", "left_knee", f"a{number}", None, 1) for number in range(5000)]
    stunned, asked = Conditions().plus(*old, Condition("stunned", "face", "last", None, 1)), []
    after = stunned.changing(lambda c: asked.append(c) or c.kind == "stunned", lambda _: None)
    assert list(after) == old
    assert len(asked) < 50


def test_ending_a_stun_leaves_the_pages_of_old_stuns_alone():
    old = [Condition("stunned", "face", f"a{number}", None, 1) for number in range(5000)]
    stunned = Conditions().plus(*old)
    after = stunned.changing_those_of("a4999", lambda _: None)
    assert list(after) == old[:-1]
    assert after.pages[-2] is stunned.pages[-2]
