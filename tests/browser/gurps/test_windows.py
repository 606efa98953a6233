import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import HP, aim, open_picker
from tests.browser.windows.gestures import open_record, open_stats
from tests.browser.windows.test_every_window import FINDINGS, NAME
from woundledger.views.looks import MOST_WOUNDS

pytestmark = pytest.mark.parametrize("generation", [14])


def test_the_pickers_target_is_named_in_plain_text(duel):
    foe = duel.table.creature(NAME)
    duel.strike(foe, 1, "cr")
    duel.gm.target(foe)
    expect(open_picker(duel.gm, duel.brenna).locator("h2")).to_have_text(NAME)


def test_the_record_follows_the_healing_of_a_wound_too_old_for_the_state_to_list(duel):
    ann, brenna = duel.join("ann"), duel.brenna
    duel.strike(brenna, 1, "cr")
    blow = {"type": "hit", "target": brenna.uuid, "aim": "torso_flesh", "damage": 1, "damage_type": "cr"}
    duel.send("batch", commands=[blow] * MOST_WOUNDS)
    records = [open_record(tab, brenna) for tab in (duel.gm, ann)]
    ann.update(brenna, {HP: ann.read(brenna, HP) + 1})
    for record in records:
        expect(record.nth(1)).to_have_text("by Orc · Healed")


def test_no_reading_of_the_sheet_is_split_over_two_lines(duel):
    readings = open_stats(duel.gm, duel.brenna).locator(".wound-reading li")
    expect(readings.last).to_be_visible()
    assert set(readings.evaluate_all("(all) => all.map((each) => each.getClientRects().length)")) == {1}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_the_picker_or_the_self_test(duel, theme):
    gm = duel.join("gm", theme=theme)
    gm.page.add_script_tag(url="/vendor/axe-core/axe.min.js")
    aim(gm, duel.brenna, "neck")
    expect(open_picker(gm, duel.brenna)).to_be_visible()
    assert gm.eval(FINDINGS, "wound-ledger-aim") == []
    gm.open_settings().get_by_label("Self-test").click()
    gm.page.get_by_role("button", name="Run the checks").click()
    expect(gm.page.locator(".wound-checks")).to_be_visible()
    assert gm.eval(FINDINGS, "wound-ledger-self-test") == []
