import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import aim, open_picker
from tests.browser.windows.test_every_window import FINDINGS, NAME

pytestmark = pytest.mark.parametrize("generation", [14])


def test_the_pickers_target_is_named_in_plain_text(duel):
    foe = duel.table.creature(NAME)
    duel.strike(foe, 1, "cr")
    duel.gm.target(foe)
    expect(open_picker(duel.gm, duel.brenna).locator("h2")).to_have_text(NAME)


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
