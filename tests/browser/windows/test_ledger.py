"""The ledger window."""

import re

from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED
from tests.browser.windows.gestures import (
    confirm,
    correction,
    entries,
    fill,
    headlines,
    ledger,
    open_body,
    open_ledger,
    press,
    window,
)


def misses(bridge, count, target="crowd"):
    """Quiet entries from outside Foundry."""
    bridge.send({"type": "enroll", "combatant": target})
    for first in range(0, count, 500):
        batch = [{"type": "miss", "target": target}] * min(500, count - first)
        bridge.send({"type": "batch", "commands": batch})


def numbers(tab):
    tab.table.settle()
    return [int(number) for number in entries(tab).locator(".wound-number").all_inner_texts()]


def test_one_creatures_history_tells_who_when_before_and_after(fight):
    gm, ann, aust = fight.gm, fight.join("ann"), fight.aust
    fight.wound(aust, damage=20)
    fight.wound(fight.corvac)
    ann.second_wind(aust)
    fight.settle()

    press(open_body(gm, aust), "History")
    expect(headlines(gm)).to_have_text(
        ["Aust is healed", "Aust spends a surge", "Aust is hit", "Aust is enrolled"]
    )
    surge, hit = entries(gm).nth(1), entries(gm).nth(2)
    expect(hit.locator(".wound-changes li")).to_have_text(["hit points: 48 → 28", "speed: 6 → 4"])
    expect(surge.locator(".wound-changes")).to_contain_text("speed: 4 → 5")
    expect(surge.locator(".wound-stamp")).to_have_text(re.compile(r"Ann · \d+:\d\d"))
    expect(hit.locator("time")).to_have_attribute("datetime", fight.rows("hit")[0]["at"])

    fill(ledger(gm), {"Creature": "Corvac"})
    expect(headlines(gm)).to_have_text(["Corvac is hit", "Corvac is enrolled"])


def test_the_history_is_newest_first_by_encounter_and_round(fight):
    for name in ("The ford", "The tower"):
        fight.bridge.send({"type": "begin", "name": name})
        fight.wound(fight.aust)
        fight.bridge.send({"type": "round"})
        fight.wound(fight.corvac)

    rounds = ["Round 2", "Round 1"]
    expected = ["The tower", *rounds, "The ford", *rounds, "Outside encounters"]
    expect(open_ledger(fight.gm).locator(".wound-history :is(h2, h3)")).to_have_text(expected)
    assert numbers(fight.gm) == sorted(numbers(fight.gm), reverse=True)


def test_the_window_follows_the_fight_and_keeps_what_is_being_typed(fight):
    gm = fight.gm
    fight.wound(fight.corvac, "torso", "fortitude")
    open_ledger(gm)
    gm.page.keyboard.type("LEFT")
    expect(ledger(gm)).to_contain_text("Nothing in the history matches")

    fight.wound(fight.aust, "left_leg")
    fight.wound(fight.aust, "left_arm", "damage")
    expect(entries(gm)).to_have_count(2)
    gm.page.keyboard.press("End")
    gm.page.keyboard.type(" arm")
    expect(entries(gm).locator(".wound-steps")).to_have_text([re.compile("left arm")])


def test_pages_cover_the_history_once_in_both_directions(fight):
    gm = fight.gm
    misses(fight.bridge, 70)
    open_ledger(gm)
    pages = [numbers(gm)]
    for _ in range(2):
        press(ledger(gm), "Older")
        pages.append(numbers(gm))

    assert [len(page) for page in pages] == [30, 30, 12]
    assert [n for page in pages for n in page] == [
        row["number"] for row in fight.bridge.history(limit=500)["rows"]
    ]
    expect(ledger(gm).get_by_role("button", name="Older")).to_be_disabled()
    press(ledger(gm), "Newer")
    assert numbers(gm) == pages[1]


def test_a_search_reaches_past_what_one_request_looks_through(fight):
    fight.wound(fight.aust)
    misses(fight.bridge, 1200)
    fill(open_ledger(fight.gm), {"Search the history": "right leg"})
    expect(headlines(fight.gm)).to_have_text(["Aust is hit"])


def test_open_choices_are_on_top_and_the_gm_can_answer_them(fight):
    gm = fight.gm
    fight.join("ann")
    fight.macro("hit", fight.corvac, fight.aust, aim="right_leg")
    choices = open_ledger(gm).locator(".wound-choices")
    assert choices.bounding_box()["y"] < entries(gm).first.bounding_box()["y"]

    choices.locator("[data-penalty=speed]").click()
    gm.until_read(fight.corvac, SPEED, 5)
    expect(choices).to_be_hidden()

    [pick] = fight.rows("choose")
    press(ledger(gm), f"Undo #{pick['number']}")
    confirm(gm)
    expect(choices).to_be_visible()
    assert gm.read(fight.corvac, SPEED) == 6


def test_a_row_is_undone_and_redone_by_keyboard_and_stays_readable(fight):
    gm, keys = fight.gm, fight.gm.page.keyboard
    number = fight.wound(fight.aust)["number"]
    keys.press("Alt+L")
    expect(ledger(gm).get_by_label("Search the history")).to_be_focused()
    for _ in range(7):
        keys.press("Tab")

    for verb, speed, line in [("Undo", 6, "line-through"), ("Redo", 4, "none")]:
        expect(ledger(gm).get_by_label(f"{verb} #{number}", exact=True)).to_be_focused()
        keys.press("Enter")
        expect(correction(gm).get_by_role("button", name=verb)).to_be_focused()
        keys.press("Enter")
        gm.until_read(fight.aust, SPEED, speed)
        expect(headlines(gm).get_by_text("Aust is hit", exact=True)).to_have_css("text-decoration-line", line)
        fight.settle()

    keys.press("Escape")
    expect(ledger(gm)).to_have_count(0)


def test_a_whole_burst_is_undone_from_any_of_its_rows(fight):
    gm, ghoul = fight.gm, fight.table.creature("Ghoul")
    gm.attack(fight.corvac, {fight.aust: "critical", ghoul: "critical"})
    fight.settle()
    press(open_ledger(gm), f"Undo all that came with #{fight.rows('hit')[0]['number']}")
    confirm(gm)
    assert [row["stands"] for row in fight.rows("hit")] == [False, False]


def test_a_rewind_to_the_start_of_a_round_is_one_correction_that_one_redo_restores(fight):
    gm, aust, corvac = fight.gm, fight.aust, fight.corvac
    gm.start_combat({corvac: 20})
    fight.wound(aust, damage=5)
    gm.next_turn()
    fight.wound(aust, "torso", "fortitude", damage=7)
    fight.wound(corvac, damage=9)
    before = fight.bridge.state()

    press(open_ledger(gm), "Rewind to the start of round 2")
    confirm(gm)
    assert [gm.read(each, path) for each in (aust, corvac) for path in (HP, SPEED)] == [43, 4, 40, 6]

    [rewind] = fight.rows("rewind")
    press(ledger(gm), f"Redo #{rewind['number']}")
    confirm(gm)
    assert fight.bridge.state() == before
    assert (gm.read(aust, HP), gm.read(corvac, HP)) == (36, 31)


def test_a_rewind_to_an_action_keeps_that_action(fight):
    kept = fight.wound(fight.aust, damage=5)["number"]
    fight.wound(fight.corvac, damage=9)
    press(open_ledger(fight.gm), f"Rewind to just after #{kept}")
    confirm(fight.gm)
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.corvac, HP)) == (43, 40)


def test_the_window_says_when_the_bridge_is_away_and_fills_again(fight):
    fight.wound(fight.aust)
    open_ledger(fight.gm)
    fight.stop_bridge()
    expect(ledger(fight.gm)).to_contain_text("not connected")
    fight.start_bridge()
    expect(headlines(fight.gm).first).to_have_text("Aust is hit")


def test_players_have_no_way_into_the_ledger(fight):
    ann = fight.join("ann")
    ann.page.keyboard.press("Alt+L")
    fight.settle()
    assert ann.page.locator("[data-tool=wound-ledger], .wound-window").count() == 0


def test_the_replay_downloads_for_the_gm_and_without_secrets_for_players(fight):
    gm = fight.gm
    fight.bridge.send({"type": "begin", "name": "The ford"})
    fight.wound(fight.aust, attacker=fight.table.creature("Doppelganger"))
    open_ledger(gm)

    def download(audience):
        press(ledger(gm), "Replay")
        fill(window(gm, "Download a replay"), {"For": audience})
        with gm.page.expect_download() as started:
            press(window(gm, "Download a replay"), "Download")
        started.value.save_as(path := fight.bridge.folder / started.value.suggested_filename)
        with gm.page.context.new_page() as page:
            page.goto(path.as_uri())
            expect(page.locator("body")).to_contain_text("Aust")
            return path.name, page.content()

    (gms_name, gms), (players_name, players) = download("The GM only"), download("The players")
    assert (gms_name, players_name) == ("replay-standin-2-gm.html", "replay-standin-2-players.html")
    assert "Doppelganger" in gms
    assert "Doppelganger" not in players
