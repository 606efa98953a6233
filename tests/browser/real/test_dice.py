"""A player's own roll is a plain message with dice, which the game systems' chat hooks must let through."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import cards, marks, prompt
from tests.browser.play.test_dice import OWN_ROLLS, land, roll_button, with_3d_dice
from tests.browser.real.samples import SampleDuel, SampleFight


@pytest.mark.parametrize("system", ["dnd4e", "gurps"])
def test_a_player_throws_their_own_3d_dice(open_table, bridge, samples, system):
    table = with_3d_dice(open_table(system))
    table.setting(OWN_ROLLS, True)
    game = (SampleFight if system == "dnd4e" else SampleDuel)(table, bridge, samples / system)
    tabs = gm, ann = game.gm, game.join("ann")
    if system == "dnd4e":
        hero = game.steve
        game.bite()
    else:
        hero = game.alice
        game.send("tables", options={"base_game": "4e"})
        game.strike(hero, 14, "cr")
    assert game.rows("hit")
    assert cards(ann).count() == 0
    land(*tabs)
    land(*tabs)

    roll_button(prompt(ann)).click()
    table.settle()
    assert marks(ann, hero) == marks(gm, hero) == {}
    [thrown] = land(*tabs)

    seen = game.rows("hit")[0]["players"]
    faces = [face for roll in seen["own_roll"]["dice"] for face in roll["faces"]]
    assert (thrown["user"], thrown["faces"]) == ("Ann", faces)
    expect(cards(ann)).to_contain_text(seen["steps"][-1])
    assert marks(ann, hero) == marks(gm, hero) != {}
    game.assert_agreed(hero)
