import json

from playwright.sync_api import expect

from tests.browser.gurps.duel import open_picker
from tests.browser.windows.gestures import ON_THE_FIGURE


def test_a_wolf_is_drawn_in_profile_and_aimed_at_by_its_own_legs(duel):
    gm = duel.gm
    gm.update(duel.orc, {"flags.wound-ledger.overrides": json.dumps({"body": "quadruped"})})
    for creature in (duel.orc, duel.brenna):
        duel.strike(creature, 3, "cr")
        gm.click(creature, at=ON_THE_FIGURE)
        body = gm.page.locator(".application", has=gm.page.locator(".wound-body"))
        expect(body.locator("[data-region=tail]")).to_have_count(int(creature == duel.orc))
        expect(body.locator(".wound-body-figure span:visible")).to_have_count(
            0 if creature == duel.orc else 2
        )
        body.locator(".window-header [data-action=close]").click()
        body.wait_for(state="detached")
    gm.target(duel.orc)
    open_picker(gm, duel.brenna).locator("[data-region=right_hind_foot]").click()
    assert list(gm.bucket) == ["Aimed at the right hind foot"]


def test_a_wide_figure_leaves_the_middle_of_its_token_free_to_click(duel):
    duel.gm.update(duel.orc, {"flags.wound-ledger.overrides": json.dumps({"body": "arachnoid"})})
    duel.strike(duel.orc, 3, "cr")
    duel.gm.click(duel.orc, at=(0.5, 0.5))
    duel.table.settle()
    expect(duel.gm.page.locator(".wound-body")).to_have_count(0)
    duel.gm.click(duel.orc, at=ON_THE_FIGURE)
    expect(duel.gm.page.locator(".wound-body [data-region=left_third_leg]")).to_be_visible()
