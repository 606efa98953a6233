import pytest

from tests.browser.play.fight import Fight, await_status
from tests.browser.windows.gestures import confirm, open_ledger, press


@pytest.fixture(params=["the turn follows its combatant", "the turn keeps its place", "our turn is ignored"])
def melee(request, bridge, dnd4e):
    """Whether Foundry keeps the turn with its combatant when the order changes is not known."""
    if request.param == "the turn keeps its place":
        dnd4e.without("Combat.keepsTurn")
    if request.param == "our turn is ignored":
        dnd4e.without("Combat.heedsTurn")
    fight = Fight(dnd4e, bridge)
    fight.mira = dnd4e.creature("Mira", owner="ben", initiative=8)
    fight.gm.start_combat({fight.mira: 20.08, fight.corvac: 19, fight.aust: 18})
    fight.settle()
    return fight


def play_turns(fight, count):
    acted = []
    for _ in range(count):
        acted.append(fight.gm.whose_turn)
        fight.gm.next_turn()
        fight.settle()
    return acted


def initiatives(fight):
    return fight.gm.eval("Object.fromEntries(game.combat.turns.map((c) => [c.name, c.initiative]))")


def test_one_who_has_acted_drops_in_the_next_round_and_does_not_act_twice(melee):
    play_turns(melee, 1)
    melee.wound(melee.mira, penalty="initiative")

    assert play_turns(melee, 5) == ["Corvac", "Aust", "Corvac", "Aust", "Mira"]
    assert initiatives(melee)["Mira"] == 16.08
    assert ["Corvac opens this round" in notice for notice in melee.gm.notifications] == [True]
    turns = [row["headline"].removesuffix("'s turn") for row in melee.rows("turn")]
    assert turns == ["Mira", "Corvac", "Aust", "Corvac", "Aust", "Mira", "Corvac"]


def test_one_who_has_not_acted_drops_at_once_and_comes_back_up_without_losing_a_turn(melee):
    melee.wound(melee.corvac, penalty="initiative")
    assert melee.gm.turn_order == ["Mira", "Aust", "Corvac"]

    assert play_turns(melee, 1) == ["Mira"]
    melee.undo(melee.rows("hit")[0])

    assert play_turns(melee, 5) == ["Aust", "Corvac", "Mira", "Corvac", "Aust"]
    assert initiatives(melee)["Corvac"] == 19


def test_an_initiative_rolled_with_the_penalty_does_not_get_it_twice(fight):
    fight.wound(fight.aust, penalty="initiative")
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    fight.settle()
    assert initiatives(fight)["Aust"] == 10

    fight.gm.eval("async () => void await game.combat.turns[1].update({ initiative: 5 })")
    fight.macro("treat", fight.aust)
    assert initiatives(fight)["Aust"] == 7


def test_an_encounter_is_recorded_once_however_the_tracker_steps_back_and_forth(fight):
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    for step in ("next_turn", "next_turn", "previous_turn", "next_turn", "reload"):
        getattr(fight.gm, step)()
        fight.settle()
    await_status(fight.gm, "Ready")
    fight.gm.end_combat()
    fight.settle()

    assert [row["headline"] for row in fight.rows("begin", "round", "turn", "end")] == [
        "Clearing begins",
        "Corvac's turn",
        "Aust's turn",
        "Round 2",
        "Corvac's turn",
        "The encounter ends",
    ]


def test_a_player_reports_the_turn_when_no_gm_is_there(fight):
    ann = fight.join("ann")
    fight.gm.start_combat({fight.aust: 19, fight.corvac: 10})
    fight.settle()
    fight.gm.leave()
    fight.settle()
    ann.next_turn()
    ann.second_wind(fight.aust)
    fight.settle()

    fight.join("gm")

    assert [row["type"] for row in fight.rows("turn", "surge")] == ["turn", "turn", "surge"]


def test_turns_that_were_rewound_are_played_anew(fight):
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    play_turns(fight, 3)
    fight.macro("rewind", round=2)
    fight.gm.previous_turn()
    fight.gm.previous_turn()
    play_turns(fight, 2)

    standing = [(row["round"], row["headline"]) for row in fight.rows("turn") if row["stands"]]
    assert standing == [(1, "Corvac's turn"), (1, "Aust's turn"), (2, "Corvac's turn"), (2, "Aust's turn")]


def test_deleting_a_leftover_combat_does_not_end_the_fight_under_way(fight):
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 18})
    leftover = fight.gm.eval("async () => (await game.combat.update({ active: false })).id")
    fight.gm.start_combat({fight.corvac: 5, fight.aust: 18})
    fight.gm.eval("async (id) => void await game.combats.get(id).delete()", leftover)
    fight.wound(fight.aust)

    assert fight.rows("hit")[0]["encounter"] == fight.rows("begin")[1]["number"]


def test_a_rewind_steps_the_tracker_to_the_same_creature_in_the_order_of_that_round(melee):
    play_turns(melee, 1)
    kept = melee.macro("miss", melee.aust, melee.corvac)["number"]
    melee.wound(melee.mira, penalty="initiative")
    play_turns(melee, 3)
    assert melee.gm.turn_order == ["Corvac", "Aust", "Mira"]

    press(open_ledger(melee.gm), f"Rewind to just after #{kept}")
    confirm(melee.gm)

    assert play_turns(melee, 3) == ["Corvac", "Aust", "Mira"]
    turns = [row["headline"].removesuffix("'s turn") for row in melee.rows("turn") if row["stands"]]
    assert turns == ["Mira", "Corvac", "Aust", "Mira", "Corvac"]
