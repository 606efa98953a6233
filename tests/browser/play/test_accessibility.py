import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import light, prompt

FINDINGS = """async () => {
    const parts = ["link", "picks", "card", "hud"].map((name) => `.wound-ledger-${name}`);
    const { violations } = await axe.run([...parts, "#wound-ledger-light"].join());
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


@pytest.mark.parametrize("generation", [14])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_the_cards_prompt_hud_and_link_window(fight, theme):
    gm = fight.join("assistant", theme=theme)
    fight.macro("surge", fight.aust)
    fight.macro("hit", fight.aust, aim="head", critical=True)
    light(gm).press("Enter")
    gm.open_hud(fight.aust)
    expect(prompt(gm)).to_be_visible()
    fight.settle()

    gm.page.add_script_tag(url="/vendor/axe-core/axe.min.js")
    assert gm.eval(FINDINGS) == []
