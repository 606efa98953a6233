"""A double click acts once, and every click either acts or says why not."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, await_status, button, cards, confirm, light, prompt


def double_click_slowly(fight, tab, target):
    """The page has answered the first click by the time that the second comes."""
    target.hover()
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        fight.settle()


@pytest.fixture
def two_picks(fight):
    ann = fight.join("ann")
    for _ in range(2):
        fight.macro("hit", fight.corvac, fight.aust, aim="torso", critical=True)
    return ann


def test_a_double_click_on_a_pick_leaves_the_next_pick_open(fight, two_picks):
    double_click_slowly(fight, two_picks, prompt(two_picks).locator("[data-penalty]").first)

    assert len(fight.rows("choose")) == 1
    expect(prompt(two_picks).get_by_role("group")).to_have_count(1)


def test_an_enter_key_that_is_held_down_acts_once(fight):
    hud = fight.gm.open_hud(fight.aust)
    fight.settle()
    button(hud, "surge").focus()
    for _ in range(2):
        fight.gm.page.keyboard.down("Enter")
        fight.settle()
    fight.gm.page.keyboard.up("Enter")  # The next test may be given this page.

    assert len(fight.rows("surge")) == 1


def test_a_pick_that_someone_else_made_first_says_so(fight, two_picks):
    with two_picks.held():
        cards(fight.gm).locator("[data-penalty=fortitude]").first.click()
        fight.settle()
        prompt(two_picks).locator("[data-penalty=athletics]").first.click()

    expect(two_picks.page.get_by_text("That pick had been made already")).to_have_count(1)
    assert [row["command"]["penalty"] for row in fight.rows("choose")] == ["fortitude"]


@pytest.fixture
def party(fight):
    """Aust, Mira and Tor have each lost 2 speed, and Aust has spent a surge, which gave him 1 back."""
    fight.mira, fight.tor = (fight.table.creature(name, owner="ben") for name in ("Mira", "Tor"))
    fight.ann = fight.join("ann")
    for hero in (fight.aust, fight.mira, fight.tor):
        fight.wound(hero)
    fight.ann.consume_surge(fight.aust)
    fight.settle()
    return fight


def give(party, receiver):
    party.ann.target(receiver)
    button(cards(party.ann), "gift").first.click()
    party.settle()
    return speeds(party)


def speeds(party):
    return [party.ann.read(hero, SPEED) for hero in (party.aust, party.mira, party.tor)]


def test_a_surge_goes_to_one_other_creature_and_a_second_try_moves_it(party):
    assert give(party, party.aust) == [5, 4, 4]
    assert ["Target the other creature" in notice for notice in party.ann.notifications] == [True]
    assert give(party, party.tor) == [5, 4, 5]
    assert give(party, party.mira) == [5, 5, 4]
    assert give(party, party.mira) == [5, 5, 4]
    expect(party.ann.page.get_by_text("recorded already")).to_have_count(1)

    party.undo(party.rows("surge")[1])
    assert give(party, party.mira) == [5, 5, 4]


@pytest.mark.parametrize("fate", ["undone", "lost"])
def test_a_gift_goes_with_its_surge(party, fate):
    give(party, party.mira)
    if fate == "undone":
        party.undo(party.rows("surge")[0])
    else:
        button(cards(party.ann), "lost").click()
        party.settle()

    assert speeds(party) == [4, 4, 4]


def test_healing_is_taken_back_only_after_a_confirmation(fight):
    ann = fight.join("ann")
    ann.damage(fight.aust, 40)
    for _ in range(2):
        fight.macro("surge", fight.aust)

    button(cards(fight.gm).last, "lost").click()
    expect(fight.gm.page.locator(".wound-correction")).to_contain_text("32 to 20 hit points")
    assert fight.rows("amend") == []
    confirm(fight.gm)
    ann.until_read(fight.aust, HP, 20)

    for answer, hit_points in (("No", 20), ("Yes", 8)):
        button(cards(ann).first, "lost").click()
        ann.page.get_by_role("button", name=answer, exact=True).click()
        fight.settle()
        assert ann.read(fight.aust, HP) == hit_points


def test_a_hit_that_missed_can_be_recorded_again_and_one_that_stands_cannot(fight):
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.corvac)
    fight.gm.target(fight.aust)

    def click(name):
        button(fight.gm.page.locator("#chat"), name).last.click()
        fight.settle()
        return [row["stands"] for row in fight.rows("hit")], fight.gm.read(fight.aust, SPEED)

    assert click("record") == ([True], 5)
    assert click("missed") == ([False], 6)
    assert click("record") == ([False, True], 5)
    assert fight.gm.notifications == []
    assert click("record") == ([False, True], 5)
    assert fight.gm.notifications == ["That has been recorded already."]


def test_a_typo_in_the_link_window_leaves_a_working_pairing_alone(fight):
    window = fight.gm.page.locator("#wound-ledger-link")
    field = window.get_by_label("Pairing string")
    light(fight.gm).click()
    fight.settle()

    for typo, why in [("oops", "not a pairing string"), (fight.bridge.pairing[:-1], "refused the token")]:
        field.fill(typo)
        field.press("Enter")
        expect(window.get_by_role("alert")).to_contain_text(f"{why}, so the earlier pairing stays")
        expect(field).to_have_value(typo)

    fight.gm.reload()
    await_status(fight.gm, "Ready")


def test_the_string_of_another_bridge_that_answers_replaces_the_pairing(fight, start_bridge):
    light(fight.gm).click()
    field = fight.gm.page.get_by_label("Pairing string")
    field.fill(start_bridge().pairing)
    field.press("Enter")

    await_status(fight.gm, "Empty")
    expect(field).to_have_value("")
