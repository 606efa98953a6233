"""A rule set from another package reaches the forms, the token and the replay page."""

import multiprocessing

from playwright.sync_api import expect

from tests.browser.play.fight import await_status, button, marks
from tests.browser.windows.gestures import card, confirm, fill, open_hit_form, press, submit, window
from tests.installed_rule_set import call, install


def test_it_plays_from_the_command_line_to_a_token_an_undo_and_a_replay(
    other, start_bridge, browser, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(site := install(tmp_path / "site"))
    # The process that other bridges are forked from has looked for rule sets already.
    monkeypatch.setattr("tests.browser.harness.bridge.PROCESSES", multiprocessing.get_context("spawn"))
    bridge, wren = start_bridge(), other.creature("Wren", owner="ann")
    gm, ann = other.join("gm", bridge=bridge), other.join("ann")
    await_status(gm, "NoRules")
    button(gm.open_hud(wren), "hit").click()
    stats = window(gm, "Stats: Wren")
    fill(stats, {"Rule set": "Tavern brawl"})
    press(stats, "Save")
    fill(stats, {"Grit": 3})
    submit(gm, stats)

    called = call("hit Wren --force 4 --aim top", bridge.db, site)
    assert "top: a bruise" in called.stdout, called.stderr
    expect(card(ann, "Wren is hit").locator("[data-region]")).to_have_count(2)
    assert marks(ann, wren) == {"top": "hurt"}

    button(card(gm, "Wren is hit"), "undo").click()
    confirm(gm)
    form = open_hit_form(gm, wren)
    fill(form, {"Force": 5, "Location d6": 6})
    submit(gm, form)
    expect(card(ann, "force 5 against grit 3")).to_be_visible()
    assert marks(ann, wren) == {"middle": "hurt"}

    assert call("replay --html brawl.html", bridge.db, site).returncode == 0
    with browser.new_page() as page:
        page.goto((bridge.db.parent / "brawl.html").as_uri())
        page.keyboard.press("End")
        expect(page.locator(".member [data-mark]")).to_have_attribute("data-region", "middle")
