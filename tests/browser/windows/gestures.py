"""The module's windows as a user finds and works them."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.play.fight import Fight, button, cards

ON_THE_FIGURE = (0.8, 0.6)


class Skirmish(Fight):
    """A fight by the GURPS rules. Ann plays Alice against an orc, each of HT 10."""

    def __init__(self, table, bridge):
        self.table = table
        self.bridge = bridge
        self.alice = table.creature("Alice", owner="ann", hp=30)
        self.orc = table.creature("Orc", hp=30, token={"displayName": 50})
        bridge.send({"type": "start", "ruleset": "gurps"})
        self.gm = self.join("gm")


def window(tab, title):
    return tab.page.get_by_role("form", name=title, exact=True)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def fill(form, fields):
    """Types, picks or ticks, by each field's label."""
    for label, value in fields.items():
        field = form.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def unfold(form):
    form.evaluate("(form) => form.querySelectorAll('details').forEach((each) => (each.open = true))")


@contextmanager
def screen(tab, width, height):
    """Pages are used again by later tests, so the size goes back."""
    usual = tab.page.viewport_size
    tab.page.set_viewport_size({"width": width, "height": height})
    try:
        yield
    finally:
        tab.page.set_viewport_size(usual)


def submit(tab, form):
    form.locator("button[type=submit]").click()
    expect(form).to_have_count(0)
    tab.table.settle()


def correction(tab):
    return tab.page.locator(".wound-correction")


def consequences(tab):
    return correction(tab).locator(".wound-consequences")


def confirm(tab):
    expect(consequences(tab)).to_be_visible()
    tab.table.settle()
    submit(tab, correction(tab))


def card(tab, text):
    """The part of a chat card that tells of one action."""
    return cards(tab).locator(".wound-ledger-row", has_text=text)


def edit(tab, text, fields):
    button(card(tab, text), "edit").click()
    fill(correction(tab), fields)
    tab.table.settle()


def open_ledger(tab):
    tab.page.locator("#scene-controls [data-tool=wound-ledger]").click()
    expect(entries(tab).first).to_be_visible()
    return ledger(tab)


def ledger(tab):
    return tab.page.locator("#wound-ledger-history")


def entries(tab):
    return ledger(tab).locator(".wound-entry")


def headlines(tab):
    return entries(tab).locator("strong")


def open_hit_form(tab, creature):
    button(tab.open_hud(creature), "hit").click()
    return window(tab, "Record a hit")


def open_body(tab, creature):
    tab.click(creature, at=ON_THE_FIGURE)
    return window(tab, "Wounds")


def open_record(tab, creature):
    """The lines of its medical record. One that has healed has no figure to click."""
    button(tab.open_hud(creature), "body").click()
    return window(tab, "Wounds").locator(".wound-record p")


def open_stats(tab, creature):
    button(tab.open_hud(creature), "body").click()
    press(window(tab, "Wounds"), "Stats")
    return window(tab, f"Stats: {creature.name}")


def open_rules(tab):
    if not (shown := window(tab, "Rules")).count():
        tab.open_settings().get_by_label("House rules").click()
    return shown
