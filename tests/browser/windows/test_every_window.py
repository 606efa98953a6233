"""What holds for all the windows: names are text, and axe-core finds nothing in either theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import await_status
from tests.browser.windows.gestures import (
    correction,
    fill,
    ledger,
    open_body,
    open_rules,
    press,
    screen,
    unfold,
    window,
)

NAME = '<img src="x" class="planted">{{target}} & Co'
pytestmark = pytest.mark.parametrize("generation", [14])

# The title bar is Foundry's own.
FINDINGS = """async (id) => {
    const { violations } = await axe.run({ include: `#${id}`, exclude: ".window-header" });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def tour(table, bridge, theme):
    """Opens each window in turn, on a fight in which everything has that name."""
    hero, foe = table.creature(NAME, owner="ann"), table.creature("Corvac")
    gm = table.join("gm", bridge=bridge, theme=theme)
    await_status(gm, "Ready")
    bridge.send({"type": "begin", "name": NAME, "by": NAME})
    gm.attack(foe, {hero: "critical"})
    gm.damage(hero, 5)
    ann = table.join("ann", theme=theme)
    ann.attack(hero, {foe: "critical"})
    table.settle()
    hit = next(row for row in bridge.history()["rows"] if row["headline"].startswith("Corvac hits"))
    bridge.send({"type": "amend", "action": hit["id"], "changes": {"aim": "left_arm"}, "reason": NAME})
    table.settle()

    yield ann, open_body(ann, hero)
    yield gm, (body := open_body(gm, hero))
    for opener, name, title in [
        (body, "Record a hit", "Record a hit"),
        (body, "Stats", f"Stats: {NAME}"),
        (body, f"Undo #{hit['number']}", "Undo"),
        (body, f"Edit #{hit['number']}", "Edit an action"),
    ]:
        press(opener, name)
        if title == "Edit an action":
            fill(correction(gm), {"Critical hit": False})
        yield gm, window(gm, title)
        gm.page.keyboard.press("Escape")
        expect(window(gm, title)).to_have_count(0)
    press(body, "History")
    yield gm, ledger(gm)
    press(ledger(gm), f"Add an action before #{hit['number']}")
    yield gm, window(gm, "Add an action")
    gm.page.keyboard.press("Escape")
    press(ledger(gm), "Recap")
    expect(window(gm, "Recap")).to_contain_text("Into next week")
    yield gm, window(gm, "Recap")
    press(window(gm, "Recap"), "Post in chat")
    press(ledger(gm), "Replay")
    yield gm, window(gm, "Download a replay")
    gm.page.keyboard.press("Escape")
    press(open_rules(gm), "Change the rules")
    fill(window(gm, "Change the rules"), {"Hits that can wound": "Critical"})
    yield gm, window(gm, "Change the rules")


def test_names_are_text(dnd4e, bridge):
    for tab, shown in tour(dnd4e, bridge, "dark"):
        expect(shown).to_contain_text(NAME)
        assert tab.page.locator(".planted").count() == 0


def test_a_double_click_on_any_button_is_one_click(dnd4e, bridge):
    heard = """(id) => {
        const button = document.querySelector(`#${id} .window-content button`);
        let heard = false;
        button?.addEventListener("click", () => (heard = true));
        button?.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true }));
        return button && heard;
    }"""
    answers = [tab.eval(heard, shown.get_attribute("id")) for tab, shown in tour(dnd4e, bridge, "dark")]
    assert answers == [None] + [False] * 10  # A player's body view has no button.


def test_buttons_and_error_lines_stay_on_a_laptops_screen(dnd4e, bridge):
    for tab, shown in tour(dnd4e, bridge, "dark"):
        with screen(tab, 1366, 768):
            unfold(shown)
            dnd4e.settle()
            if shown.locator(".wound-preview").count():
                expect(shown.locator(".wound-consequences")).to_be_visible()
            shown.evaluate("(form) => form.querySelector('.wound-problem')?.append('No. '.repeat(50))")
            for part in shown.locator(".wound-problem, .wound-footer, .wound-paging").all():
                expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(dnd4e, bridge, theme):
    findings = []
    for tab, shown in tour(dnd4e, bridge, theme):
        expect(shown).to_be_visible()
        dnd4e.settle()
        if not tab.eval("'axe' in window"):
            tab.page.add_script_tag(url="/vendor/axe-core/axe.min.js")
        findings += tab.eval(FINDINGS, shown.get_attribute("id"))
    assert findings == []
