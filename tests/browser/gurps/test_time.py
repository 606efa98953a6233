from playwright.sync_api import expect

from tests.browser.gurps.duel import FAIL, HP, PASS
from tests.browser.play.fight import await_status, cards
from woundledger.views.in_play import RECENT


def start_combat(duel):
    """Brenna acts first, so the next turn is the orc's."""
    duel.gm.start_combat({duel.brenna: 7, duel.orc: 5})
    duel.table.settle()


def dice_of_turn(duel):
    return [die["name"] for die in duel.rows("turn")[-1]["dice"]]


def immobilize(duel, minutes):
    duel.strike(duel.orc, 8, "cr", "spine", {"knockout": PASS, "spine": FAIL, "minutes": minutes})


def pass_time(duel, seconds):
    duel.gm.advance_time(seconds)
    duel.table.settle()


def test_a_turn_rolls_for_choking_and_recovery_once(duel):
    start_combat(duel)
    duel.strike(duel.orc, 4, "cr", "neck", {"knockout": PASS, "throat": FAIL})
    duel.join("gm")
    duel.next_turn()
    duel.gm.previous_turn()
    duel.next_turn()
    assert (len(duel.rows("turn")), dice_of_turn(duel)) == (2, ["choke", "recover"])
    expect(cards(duel.gm)).to_have_count(2)
    duel.reroll(duel.rows("turn")[-1], choke=FAIL, recover=PASS)
    assert (duel.gm.read(duel.orc, HP), duel.gm.statuses(duel.orc)) == (23, set())


def test_undoing_a_turn_of_choking_returns_one_point_and_leaves_the_throat(duel):
    start_combat(duel)
    duel.strike(duel.orc, 4, "cr", "neck", {"knockout": PASS, "throat": FAIL})
    duel.next_turn()
    turn = duel.rows("turn")[-1]
    duel.reroll(turn, choke=FAIL)
    assert duel.gm.read(duel.orc, HP) == 23
    duel.send("undo", action=turn["id"])
    assert duel.gm.read(duel.orc, HP) == 24
    assert "Crushed throat: neck" in [effect["name"] for effect in duel.gm.effects(duel.orc)]


def test_only_moving_on_hurt_toes_in_ones_own_turn_risks_a_fall(duel):
    ann = duel.join("ann")
    duel.strike(duel.brenna, 5, "cr", "left toes")
    start_combat(duel)
    duel.next_turn()
    duel.gm.update_token(duel.brenna, {"y": 300})
    duel.next_turn()
    assert dice_of_turn(duel) == []
    ann.update_token(duel.brenna, {"x": 300})
    duel.table.settle()
    duel.next_turn()
    duel.next_turn()
    assert dice_of_turn(duel) == ["fall"]


def test_game_time_ends_immobility(duel):
    duel.join("gm")
    duel.join("assistant")
    immobilize(duel, minutes=2)
    pass_time(duel, 119)
    assert duel.gm.statuses(duel.orc) == {"pinned"}
    pass_time(duel, 1)
    assert duel.gm.statuses(duel.orc) == set()


def test_a_round_counts_as_one_second_and_not_two(duel):
    start_combat(duel)
    immobilize(duel, minutes=1)
    for _ in range(4):
        duel.next_turn()
    assert duel.gm.eval("game.time.worldTime") == 2
    assert duel.bridge.combatant(duel.orc)["conditions"][0]["seconds"] == 58


def test_idle_ticks_and_a_clock_set_back_record_nothing(duel):
    for seconds in (1, 1, 600, -600, 600):
        pass_time(duel, seconds)
    assert [row["command"]["seconds"] for row in duel.rows("wait")] == [600]


def test_ticks_count_for_one_that_is_out_of_play_on_another_scene(duel):
    cellar = duel.table.scene("Cellar")
    guard = duel.table.creature("Guard", scene=cellar, ht=12, hp=30)
    duel.gm.view(cellar)
    duel.strike(guard, 8, "cr", "spine", {"knockout": PASS, "spine": FAIL, "minutes": 1})
    duel.send("batch", commands=[{"type": "round"}] * RECENT)
    duel.gm.update(duel.brenna, {HP: 29})
    duel.table.settle()
    duel.gm.reload()
    await_status(duel.gm, "Ready")
    pass_time(duel, 30)
    assert duel.gm.statuses(guard) == {"pinned"}
    pass_time(duel, 30)
    pass_time(duel, 30)
    assert (duel.gm.statuses(guard), len(duel.rows("wait"))) == (set(), 2)
