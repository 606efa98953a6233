"""What the table sees and does while the bridge is stopped or suspended."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import (
    API,
    HP,
    SPEED,
    SURGES,
    await_quiet,
    await_status,
    button,
    cards,
    light,
    prompt,
)


def story(fight):
    return [(row["round"], row["headline"]) for row in fight.rows("begin", "round", "turn", "hit")]


def link_window(tab):
    return tab.page.locator("#wound-ledger-link")


def test_a_round_played_in_an_outage_is_filed_under_that_round(fight):
    fight.blows_land_on("torso")
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    fight.gm.next_turn()
    fight.settle()
    fight.stop_bridge()
    for _ in range(2):
        fight.gm.next_turn()
        fight.gm.attack(fight.corvac, {fight.aust: "hit"})
        fight.gm.attack(fight.aust, {fight.corvac: "hit"})
    fight.start_bridge()

    assert [row["round"] for row in fight.rows("hit")] == [2, 2, 2, 2]


def test_a_combat_begun_in_an_outage_begins_before_its_turns(fight):
    fight.stop_bridge()
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    fight.gm.next_turn()
    fight.start_bridge()

    assert story(fight) == [(1, "Clearing begins"), (1, "Corvac's turn"), (1, "Aust's turn")]


def test_turns_that_a_player_reported_outlast_the_combat(fight):
    ann = fight.join("ann")
    fight.gm.start_combat({fight.aust: 19, fight.corvac: 10})
    fight.settle()
    fight.stop_bridge()
    fight.gm.leave()
    fight.settle()
    ann.next_turn()
    fight.settle()
    fight.gm = fight.table.join("gm", bridge=fight.bridge)
    fight.gm.end_combat()
    fight.start_bridge()

    told = [(row["headline"], row["by"]) for row in fight.rows("turn", "end")]
    assert told == [("Aust's turn", "GM"), ("Corvac's turn", "Ann"), ("The encounter ends", "GM")]
    assert fight.table.messages == []


def test_a_suspended_bridge_turns_the_light_and_loses_nothing_to_a_reload(fight):
    fight.gm.start_combat({fight.corvac: 19, fight.aust: 10})
    fight.gm.damage(fight.aust, 30)
    fight.settle()
    fight.bridge.suspend()

    button(fight.gm.open_hud(fight.aust), "surge").click()
    fight.gm.next_turn()
    fight.gm.next_turn()
    await_quiet(fight.table)
    fight.gm.reload()
    expect(light(fight.gm)).to_contain_text("No bridge")
    fight.bridge.resume()
    await_status(fight.gm, "Ready")
    fight.settle()

    assert [row["type"] for row in fight.rows("surge", "turn")] == ["turn", "surge", "turn", "turn"]
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (30, 7)


def test_a_macro_does_not_wait_for_a_suspended_bridge_and_the_link_comes_back_by_itself(fight):
    fight.bridge.suspend()
    hit = {"target": fight.aust.uuid, "aim": "right_leg", "penalty": "speed", "critical": True}
    assert fight.gm.eval(f"(hit) => {API}.hit(hit)", hit) is None
    expect(light(fight.gm)).to_have_text("No bridge · 1 waiting")

    fight.bridge.resume()

    fight.gm.until_read(fight.aust, SPEED, 4)
    expect(light(fight.gm)).to_have_text("Wound Ledger")
    assert len(fight.rows("hit")) == 1


def test_the_last_surge_is_spent_once_and_each_click_is_answered(fight):
    fight.gm.update(fight.aust, {SURGES: 2})
    fight.gm.consume_surge(fight.aust)
    fight.settle()
    before = len(fight.rows("surge"))
    fight.stop_bridge()

    for _ in range(3):
        button(fight.gm.open_hud(fight.aust), "surge").click()
        fight.settle()
    fight.start_bridge()

    assert (len(fight.rows("surge")) - before, fight.gm.read(fight.aust, SURGES)) == (1, 0)
    noted, *refusals = fight.gm.notifications
    assert "waits to be recorded" in noted
    assert ["last healing surge has been spent" in notice for notice in refusals] == [True, True]


@pytest.mark.parametrize("who", ["ann", "gm"])
def test_a_pick_that_waits_has_no_buttons_left_anywhere(fight, who):
    ann = fight.join("ann")
    fight.macro("hit", fight.corvac, fight.aust, aim="right_leg", critical=True)
    fight.stop_bridge()

    cards({"ann": ann, "gm": fight.gm}[who]).locator("[data-penalty=speed]").click()

    for tab in (ann, fight.gm):
        expect(cards(tab)).to_contain_text("The pick is made, and waits")
        expect(tab.page.locator("[data-choice]")).to_have_count(0)
    fight.start_bridge()
    assert ann.read(fight.corvac, SPEED) == 4
    expect(cards(ann)).not_to_contain_text("waits")
    expect(prompt(ann)).to_have_count(0)


def test_what_goes_together_is_judged_by_when_it_happened(fight):
    """The damage follows its hit at once, and the surge comes a quarter of an hour after the healing."""
    fight.blows_land_on("torso")
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.settle()
    fight.stop_bridge()
    fight.gm.damage(fight.aust, 20)
    fight.gm.heal(fight.aust, 5)
    fight.settle()
    fight.gm.eval("() => { const now = Date.now; Date.now = () => now() + 900_000; }")
    fight.gm.consume_surge(fight.aust)
    fight.start_bridge()

    causes = [row["command"].get("cause") for row in fight.rows("adjust")]
    assert causes == [fight.rows("hit")[0]["id"], None]


def test_a_hit_is_judged_by_the_sheet_of_its_own_moment(fight):
    fight.blows_land_on("torso")
    fight.stop_bridge()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.settle()
    fight.gm.update(fight.aust, {"system.details.saves.untyped": 30})
    fight.gm.reload()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.start_bridge()

    assert [bool(row["result"].get("points")) for row in fight.rows("hit")] == [True, False]


def test_a_hit_that_is_refused_late_comes_back_filled_in_until_it_is_recorded(fight):
    fight.stop_bridge()
    fight.macro("hit", fight.aust, fight.corvac, damage=7, dice={"location": 21})
    fight.start_bridge()

    form = fight.gm.page.locator(".wound-window")
    expect(form.locator(".wound-problem")).to_contain_text("21")
    fight.gm.reload()
    expect(light(fight.gm)).to_have_text("Wound Ledger · 1 refused")
    light(fight.gm).click()
    expect(link_window(fight.gm).locator(".wound-ledger-refused")).to_contain_text("Hit: Aust")
    link_window(fight.gm).get_by_role("button", name="Try again").click()

    expect(form.locator("[name=damage]")).to_have_value("7")
    form.locator("[name='dice.location']").fill("20")
    form.locator("[type=submit]").click()
    expect(light(fight.gm)).to_have_text("Wound Ledger")
    assert [(row["result"]["location"], row["command"]["damage"]) for row in fight.rows("hit")] == [
        ("head", 7)
    ]


def test_a_refusal_that_no_form_fits_is_listed_until_it_is_discarded(fight):
    fight.stop_bridge()
    fight.gm.eval(f"{API}.retire({{ target: 'nobody' }})")
    fight.start_bridge()

    expect(link_window(fight.gm).locator(".wound-ledger-refused li")).to_have_count(1)
    link_window(fight.gm).get_by_role("button", name="Discard").click()
    expect(light(fight.gm)).to_have_text("Wound Ledger")
    assert ["nobody" in notice for notice in fight.gm.notifications] == [True]


def test_a_refusal_that_its_caller_hears_is_not_kept(fight):
    assistant = fight.join("assistant")
    for tab in (fight.gm, assistant):
        with pytest.raises(Exception, match="21"):
            fight.macro("hit", fight.aust, dice={"location": 21}, tab=tab)
        fight.settle()
        assert not tab.eval("game.user.flags['wound-ledger']").get("refused")
        assert (tab.notifications, tab.page.locator(".wound-window").count()) == ([], 0)
