"""docs/first-fight.md, step by step, played by a GM alone."""

from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, SURGES, button, cards, confirm, marks, prompt
from tests.browser.windows.gestures import press, window


def test_the_first_fight_goes_as_the_manual_says(fight):
    gm, hero, monster = fight.gm, fight.aust, fight.corvac
    fight.blows_land_on("right_leg")

    gm.start_combat({hero: 20, monster: 10})
    gm.attack(hero, {monster: "hit"})
    prompt(gm).locator("[data-penalty=speed]").click()
    gm.damage(monster, 7)
    gm.until_read(monster, SPEED, 5)
    gm.wait_for(lambda: marks(gm, monster))

    gm.attack(monster, {hero: "hit"})
    gm.damage(hero, 20)
    gm.wait_for(lambda: marks(gm, hero))
    expect(prompt(gm)).to_have_count(0)

    button(gm.open_hud(hero), "surge").click()
    gm.until_read(hero, HP, 40)

    button(cards(gm).filter(has_text="Corvac hits Aust"), "undo").click()
    confirm(gm)
    gm.until_read(hero, HP, 48)
    fight.settle()
    assert (marks(gm, hero), gm.effects(hero), gm.read(hero, SURGES)) == ({}, [], 7)

    gm.end_combat()
    fight.settle()
    gm.page.keyboard.press("Alt+L")
    press(gm.page, "Replay")
    with gm.page.expect_download() as download:
        press(window(gm, "Download a replay"), "Download")
    assert "<html" in download.value.path().read_text("utf-8")
