"""Dice on the table: no result shows before 3D dice have landed, or before a player has rolled."""

import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import Duel
from tests.browser.play.fight import SPEED, Fight, await_status, button, cards, marks, prompt
from tests.browser.windows.gestures import ledger, open_ledger

OWN_ROLLS = "wound-ledger.ownRolls"

# Keeps the long timers of a tab, so that a test can let their time pass at once.
KEEP_TIMERS = """() => {
    const [set, clear, kept] = [window.setTimeout, window.clearTimeout, new Map()];
    window.setTimeout = (work, delay, ...rest) => {
        const id = set(work, delay < 10000 ? delay : 1e9, ...rest);
        if (delay >= 10000) kept.set(id, { work, delay });
        return id;
    };
    window.clearTimeout = (id) => kept.delete(id) | clear(id);
    standin.letPass = (ms) => [...kept].forEach(([id, { work, delay }]) =>
        delay <= ms && kept.delete(id) && work());
}"""


def with_3d_dice(table):
    table.server.modules.insert(0, "dice-so-nice")
    return table


def join(game, *users):
    tabs = [game.gm, *map(game.join, users)]
    for tab in tabs:
        tab.eval(KEEP_TIMERS)
    return tabs


def land(*tabs):
    """Returns the dice that were in the air in the first tab."""
    landed = [tab.eval("standin.dice.land") for tab in tabs]
    tabs[0].table.settle()
    return landed[0]


def let_pass(seconds, *tabs):
    for tab in tabs:
        tab.eval("standin.letPass", seconds * 1000)
    tabs[0].table.settle()


def given_away(tab, creature):
    """Which things on this screen tell of a wound."""
    tab.hover(creature)
    card = "".join(each.inner_text() for each in cards(tab).all() if each.is_visible())
    signs = {
        "card": "save" in card,
        "pick": tab.page.locator("[data-penalty]:not([data-penalty='']):visible").count(),
        "mark": marks(tab, creature),
        "tooltip": tab.page.locator(".wound-ledger-tip").count(),
        "effect": tab.effects(creature),
    }
    return {name for name, shows in signs.items() if shows}


def roll_button(within):
    return within.locator("[data-penalty='']")


@pytest.fixture
def fight_3d(bridge, dnd4e):
    fight = Fight(with_3d_dice(dnd4e), bridge)
    fight.blows_land_on("right_leg")
    return fight


def test_a_pick_waits_for_the_attacks_dice_and_then_ours_on_every_screen(fight_3d):
    fight = fight_3d
    gm, ann, second_gm = tabs = join(fight, "ann", "assistant")

    fight.macro("miss", fight.aust)
    open_ledger(gm)
    ann.attack(fight.aust, {fight.corvac: "hit"})
    fight.settle()
    land(gm, second_gm)
    [hit] = fight.rows("hit")
    assert fight.cards == [], "our dice would tell Ann that she has hit"
    assert [given_away(tab, fight.corvac) for tab in tabs] == [set()] * 3

    land(ann)
    assert [given_away(tab, fight.corvac) for tab in tabs] == [set()] * 3
    [ours] = land(gm, second_gm)
    assert ours["faces"] == [roll["total"] for roll in hit["dice"]]
    assert (given_away(gm, fight.corvac), given_away(ann, fight.corvac)) == ({"card"}, set())

    land(ann)
    assert [given_away(tab, fight.corvac) for tab in tabs] == [{"card", "pick"}] * 3
    expect(ledger(gm).locator("[data-penalty=speed]")).to_be_visible()


def test_nothing_hangs_on_dice_that_never_land_or_are_switched_off(fight_3d):
    fight = fight_3d
    gm, ann = tabs = join(fight, "ann")
    gm.eval("() => void (standin.dice.isEnabled = false)")

    fight.macro("hit", fight.aust, fight.corvac, penalty="speed")
    assert (given_away(gm, fight.aust), given_away(ann, fight.aust)) == ({"card"}, set())

    let_pass(10, *tabs)
    assert given_away(ann, fight.aust) == {"mark", "tooltip", "effect"}

    fight.macro("hit", fight.corvac, penalty="speed")
    assert marks(gm, fight.corvac) == {}
    ann.leave()
    fight.settle()
    assert given_away(gm, fight.corvac) == {"card", "mark", "tooltip", "effect"}


def test_a_save_that_comes_with_late_damage_is_the_players_to_roll(bridge, dnd4e):
    bridge.send({"type": "start", "ruleset": "dnd4e", "options": {"wounds_on": "damage", "foes_pick": True}})
    dnd4e.setting(OWN_ROLLS, True)
    fight = Fight(with_3d_dice(dnd4e), bridge)
    fight.blows_land_on("right_leg")
    gm, ann = tabs = join(fight, "ann")
    fight.macro("hit", fight.aust, fight.corvac, id="blow")
    land(*tabs)

    fight.macro("adjust", fight.aust, hp=-5, cause="blow")
    assert ann.read(fight.aust, "system.attributes.hp.value") == 43
    roll_button(prompt(ann)).click()
    fight.settle()
    assert [given_away(tab, fight.aust) for tab in tabs] == [set()] * 2

    [thrown] = land(*tabs)
    assert (thrown["user"], thrown["faces"]) == ("Ann", [fight.rows("hit")[0]["dice"][1]["total"]])
    assert given_away(gm, fight.aust) == given_away(ann, fight.aust) >= {"card", "mark", "effect"}
    assert land(*tabs) == []


@pytest.fixture
def own_rolls(bridge, dnd4e):
    dnd4e.setting(OWN_ROLLS, True)
    fight = Fight(dnd4e, bridge)
    fight.blows_land_on("right_leg")
    return fight


def test_a_player_rolls_once_while_play_goes_on_and_the_record_stays_as_it_is(own_rolls):
    fight = own_rolls
    gm, ann, ben = tabs = join(fight, "ann", "ben")
    fight.macro("hit", fight.aust, fight.corvac, penalty="speed")

    assert [given_away(tab, fight.aust) for tab in tabs] == [set()] * 3
    assert [roll_button(cards(tab)).count() for tab in tabs] == [1, 1, 0]
    expect(cards(ben)).to_contain_text("Waiting for the saving throw")
    assert prompt(gm).count() == 0
    fight.wound(fight.corvac)
    assert marks(ben, fight.corvac)["right_leg"] == "hurt"

    recorded = fight.bridge.history()
    fight.stop_bridge()
    with gm.held():
        roll_button(cards(gm)).click()
        roll_button(prompt(ann)).click()
        expect(cards(ben).first).to_contain_text("speed -1")
    fight.start_bridge()

    [thrown] = [message for message in fight.table.messages if message not in fight.cards]
    assert thrown["author"] == fight.table.user_id("ann")
    assert fight.bridge.history() == recorded
    assert given_away(ann, fight.aust) == {"card", "mark", "tooltip", "effect"}
    ann.eval("async (id) => void await game.messages.get(id).delete()", thrown["_id"])
    fight.settle()
    ann.reload()
    assert roll_button(ann.page).count() == 0


def test_no_roll_is_asked_of_the_absent_or_for_a_secret_and_none_waits_for_ever(own_rolls):
    fight = own_rolls
    speed = fight.gm.read(fight.aust, SPEED)
    fight.macro("hit", fight.aust, penalty="speed")
    gm, ann = tabs = join(fight, "ann")
    fight.macro("hit", fight.aust, penalty="speed", secret=True)
    assert (roll_button(ann.page).count(), ann.read(fight.aust, SPEED)) == (0, speed - 2)
    button(cards(gm), "reveal").click()
    expect(cards(ann)).to_have_count(2)
    assert (roll_button(ann.page).count(), fight.cards[1]["rolls"]) == (0, [])

    fight.macro("hit", fight.aust, penalty="speed")
    ann.reload()
    ann.eval(KEEP_TIMERS)
    expect(roll_button(prompt(ann))).to_be_visible()
    assert ann.read(fight.aust, SPEED) == speed - 2
    let_pass(120, *tabs)
    assert (roll_button(ann.page).count(), ann.read(fight.aust, SPEED)) == (0, speed - 3)


def test_the_gm_makes_an_ht_roll_for_a_player(bridge, gurps):
    gurps.setting(OWN_ROLLS, True)
    duel = Duel(with_3d_dice(gurps), bridge, options={"base_game": "4e"})
    gm, ann = tabs = join(duel, "ann")
    gm.eval("() => void (standin.dice.isEnabled = false)")
    ann.eval("() => void (standin.dice.isEnabled = false)")

    duel.strike(duel.brenna, 18, "cr")
    [hit] = duel.rows("hit")
    expect(roll_button(prompt(ann))).to_contain_text("Make the HT roll")
    assert (marks(ann, duel.brenna), ann.statuses(duel.brenna)) == ({}, set())
    assert "rolled" not in cards(ann).inner_text() + cards(gm).inner_text()
    assert ann.read(duel.brenna, "system.HP.value") == duel.bridge.combatant(duel.brenna)["hp"] < 30

    roll_button(cards(gm)).click()
    for tab in tabs:
        expect(cards(tab)).to_contain_text(hit["players"]["steps"][-1])
    duel.table.settle()
    assert marks(ann, duel.brenna) == marks(gm, duel.brenna) != {}
    assert prompt(ann).count() == 0


def test_a_second_counts_in_an_outage_for_a_knockout_that_nobody_has_seen_yet(bridge, gurps):
    gurps.setting(OWN_ROLLS, True)
    duel = Duel(gurps, bridge, options={"base_game": "4e"})
    gm, _ann = join(duel, "ann")
    duel.strike(duel.brenna, 18, "cr")
    duel.strike(duel.brenna, 4, "cr", "skull")
    assert "unconscious" in dict(duel.conditions(duel.brenna))
    assert gm.statuses(duel.brenna) == set()

    bridge.stop()
    gm.reload()
    await_status(gm, "NotRunning")
    gm.advance_time(1)
    duel.table.settle()
    bridge.start()
    await_status(gm, "Ready")
    duel.table.settle()
    assert len(duel.rows("wait")) == 1
