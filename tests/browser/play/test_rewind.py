"""After a rewind, play goes on as if the rest had never been."""

import pytest

from tests.browser.gurps.duel import FAIL, PASS, Duel
from tests.browser.windows.gestures import confirm, correction, fill, ledger, open_ledger

ROUND_1 = [(1, "Brenna's turn"), (1, "Orc's turn")]
ROUND_2 = [(2, "Round 2"), (2, "Brenna's turn"), (2, "Orc's turn")]
ROUND_3 = [(3, "Round 3"), (3, "Brenna's turn")]


@pytest.fixture
def duel(bridge, gurps):
    """Brenna opens each round. Her throat is crushed in round 1, so she rolls at each later turn."""
    duel = Duel(gurps, bridge)
    duel.gm.start_combat({duel.brenna: 19, duel.orc: 10})
    duel.next_turn()
    duel.strike(duel.brenna, 4, "cr", "neck", {"knockout": PASS, "throat": FAIL})
    return duel


def step(duel, turns):
    for _ in range(abs(turns)):
        duel.gm.next_turn() if turns > 0 else duel.gm.previous_turn()
        duel.table.settle()


def standing(duel):
    """The rounds and turns that stand, and how often Brenna has rolled for choking in them."""
    rows = [row for row in duel.rows("round", "turn") if row["stands"]]
    rolls = [die["name"] for row in rows for die in row["dice"]]
    return [(row["round"], row["headline"]) for row in rows], rolls.count("choke")


def test_the_round_is_played_again_from_its_first_turn_and_can_be_rewound_again(duel):
    step(duel, 3)
    for _ in range(2):
        assert standing(duel) == (ROUND_1 + ROUND_2 + ROUND_3, 2)
        duel.send("rewind", round=2)
        step(duel, -1)
        assert standing(duel) == (ROUND_1 + ROUND_2[:1], 0)
        step(duel, -1)
        assert standing(duel) == (ROUND_1 + ROUND_2[:2], 1)
        step(duel, 2)

    duel.send("rewind", round=3)
    assert standing(duel) == (ROUND_1 + ROUND_2 + ROUND_3, 2)


def test_stepping_back_too_far_or_redoing_the_rewind_plays_no_turn_twice(duel):
    step(duel, 3)
    duel.send("rewind", round=2)
    step(duel, -3)
    step(duel, 1)
    assert standing(duel) == (ROUND_1 + ROUND_2[:2], 1)

    duel.send("redo")
    assert standing(duel) == (ROUND_1 + ROUND_2 + ROUND_3, 2)


def test_a_turn_that_was_undone_by_itself_stays_undone(duel):
    step(duel, 2)
    duel.send("undo", action=duel.rows("turn")[2]["id"])
    step(duel, -1)
    duel.gm.reload()
    duel.table.settle()

    assert standing(duel) == ([*ROUND_1, ROUND_2[0], ROUND_2[2]], 0)


def rewind(duel, label, offer, *, accept=True):
    """Gives where the tracker and the clock stand afterwards."""
    ledger(duel.gm).get_by_role("button", name=label, exact=True).first.click()
    fill(correction(duel.gm), {f"Step the combat tracker back to {offer}": accept})
    confirm(duel.gm)
    return duel.gm.eval("[game.combat.round, game.combat.combatant.name, game.time.worldTime]")


def test_a_rewind_takes_the_tracker_and_its_clock_along_if_the_gm_lets_it(duel):
    step(duel, 2)
    blow = duel.bridge.send({"type": "adjust", "target": duel.orc.uuid, "hp": -1})["number"]
    then = duel.gm.eval("game.time.worldTime")
    step(duel, 3)
    open_ledger(duel.gm)

    assert rewind(duel, f"Rewind to just after #{blow}", "Orc's turn in round 2") == [2, "Orc", then]
    assert standing(duel) == (ROUND_1 + ROUND_2, 1)
    step(duel, 1)
    assert standing(duel) == (ROUND_1 + ROUND_2 + ROUND_3, 2)

    to_round_2 = ("Rewind to the start of round 2", "the start of round 2")
    assert rewind(duel, *to_round_2) == [2, "Brenna", then]
    assert standing(duel) == (ROUND_1 + ROUND_2[:2], 1)
    step(duel, 2)
    assert (standing(duel), duel.rows("wait")) == ((ROUND_1 + ROUND_2 + ROUND_3, 2), [])

    assert rewind(duel, *to_round_2, accept=False)[:2] == [3, "Brenna"]
    step(duel, 1)
    assert standing(duel) == ([*ROUND_1, ROUND_2[0], ROUND_3[0], (3, "Orc's turn")], 0)
