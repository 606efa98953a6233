"""The controls, the stage and the narration."""

import re

import pytest
from playwright.sync_api import expect

from tests.core.game import Game


def test_a_fight_plays_to_its_end_and_stops_at_the_ledgers_state(viewer, demo):
    viewer.page.clock.install()
    viewer.open(demo).button("Play").click()
    viewer.page.clock.run_for(120_000)
    viewer.is_at(demo.campaign.version)
    expect(viewer.button("Play")).to_be_visible()
    shown = viewer.everyone()
    assert len(shown) == len(demo.state()["combatants"])
    for held in demo.state()["combatants"].values():
        vitals = "dead" if held["vitality"] == "dead" else f"{held['hp']}/{held['max_hp']}"
        assert shown[held["name"]] == {"vitals": vitals, "marks": held["marks"], "summary": held["summary"]}


@pytest.fixture
def stopped_clock(viewer):
    viewer.page.clock.install(time=0)
    viewer.page.clock.pause_at(3600)
    return viewer.page.clock


def test_nothing_moves_until_play_or_after_pause(viewer, skirmish, stopped_clock):
    viewer.open(skirmish)
    stopped_clock.run_for(60_000)
    viewer.is_at(5)
    viewer.button("Play").click()
    viewer.button("Pause").click()
    stopped_clock.run_for(60_000)
    viewer.is_at(6)


@pytest.mark.parametrize(("speed", "moment"), [("0.5", 6), ("1", 7), ("4", 13)])
def test_the_speed_sets_how_far_four_seconds_get(viewer, skirmish, stopped_clock, speed, moment):
    viewer.open(skirmish)["#speed"].select_option(speed)
    viewer.button("Play").click()
    stopped_clock.run_for(4000)
    viewer.is_at(moment)


def test_play_at_the_end_starts_again(viewer, skirmish, stopped_clock):
    viewer.open(skirmish, "#at=13").button("Play").click()
    viewer.is_at(5)


def test_the_buttons_step_and_skip_rounds(viewer, skirmish):
    viewer.open(skirmish)
    for name, moment in (("Step forward", 6), ("Next round", 9), ("Step back", 7), ("Previous round", 5)):
        viewer.button(name).click()
        viewer.is_at(moment)


def test_the_keyboard_does_all_that_the_buttons_do(viewer, skirmish, stopped_clock):
    viewer.open(skirmish)
    walk = [("ArrowRight", 6), ("n", 9), ("ArrowLeft", 7), ("v", 7), ("ArrowRight", 8), ("End", 13)]
    for key, moment in [*walk, ("P", 9), ("Home", 5), ("Space", 6)]:
        viewer.press(key)
        viewer.is_at(moment)
    viewer.press("+", "+", "-")
    expect(viewer["#speed"]).to_have_value("2")
    viewer.press("Space", "d")
    expect(viewer.button("Play")).to_be_visible()
    expect(viewer[".working"]).to_be_visible()
    viewer.press("?")
    expect(viewer.page.get_by_role("dialog")).to_contain_text("Next round")


def test_a_key_is_left_to_the_control_or_the_browser_that_it_is_meant_for(viewer, skirmish):
    viewer.open(skirmish).press("Control+ArrowRight")
    viewer["#speed"].focus()
    viewer.press("End")
    viewer.is_at(5)
    viewer.button("Step forward").focus()
    viewer.press("Space")
    viewer.is_at(6)
    expect(viewer.button("Play")).to_be_visible()


def test_space_plays_after_a_button_was_clicked_with_the_mouse(viewer, skirmish, stopped_clock):
    viewer.open(skirmish).button("At the table").click()
    viewer.press("Space")
    expect(viewer.button("Pause")).to_be_visible()


def test_the_scrubber_seeks_and_says_where_it_is(viewer, skirmish):
    slider = viewer.open(skirmish)["#scrub"]
    slider.click(position={"x": slider.bounding_box()["width"] * 0.8, "y": 20})
    viewer.is_at(10)
    expect(slider).to_have_attribute("aria-valuetext", "Round 2 Mira hits Ogre")


@pytest.mark.parametrize(
    ("view", "marks"),
    [
        ("table", {"round": ["0%", "50%"], "critical": ["12.5%"], "correction": ["75%", "87.5%"]}),
        ("corrected", {"round": ["0%", "60%"], "critical": ["20%"], "correction": ["80%", "40%"]}),
    ],
)
def test_the_scrubber_is_marked_with_rounds_criticals_and_corrections(viewer, skirmish, view, marks):
    viewer.open(skirmish, f"#view={view}")
    places = "marks => marks.map((mark) => mark.style.left)"
    assert {sort: viewer[f"#marks .{sort}"].evaluate_all(places) for sort in marks} == marks


def test_the_stage_shows_who_struck_whom_and_where(viewer, skirmish):
    viewer.open(skirmish, "#at=6")
    expect(viewer[".plate[data-role=attacker] .name"]).to_have_text("Ogre")
    expect(viewer[".plate[data-role=target]"]).to_have_text("Aust18/32speed -2, now 4")
    burst = viewer[".burst"].bounding_box()
    leg = viewer[".fighter[data-role=target] [data-region=right_leg][data-mark]"].bounding_box()
    assert leg["x"] < burst["x"] + burst["width"] / 2 < leg["x"] + leg["width"]
    assert leg["y"] < burst["y"] + burst["height"] / 2 < leg["y"] + leg["height"]


def test_a_row_opens_to_the_dice_the_arithmetic_and_the_rule(viewer, demo):
    hit = [row for row in reversed(demo.do("history")["rows"]) if row["type"] == "hit"][1]
    row = viewer.open(demo)[f".row[data-moment='{hit['number']}']"]
    row.locator("summary").click()
    viewer.is_at(hit["number"])
    expect(row.locator(".steps li")).to_have_text(hit["steps"])
    expect(row.locator(".throw")).to_have_text(
        [re.compile(f"{d['name']} {d['total']}$") for d in hit["dice"]]
    )
    expect(row.locator(".rule")).to_contain_text(re.compile(r"The rule: \w.+\."))


def test_the_corrected_view_has_no_trace_of_a_mistake(viewer, skirmish):
    viewer.open(skirmish, "#at=10")
    assert "Ogre hits Mira" not in viewer.rows()
    assert [each["vitals"] for each in viewer.everyone().values()] == ["18/32", "48/48", "74/91"]


def test_the_table_view_shows_a_mistake_until_it_is_undone(viewer, skirmish):
    viewer.open(skirmish, "#at=10").button("At the table").click()
    assert [each["vitals"] for each in viewer.everyone().values()] == ["18/32", "39/48", "84/91"]
    expect(viewer[".struck"]).to_have_count(0)
    viewer.press("ArrowRight")
    expect(viewer[".struck .title"]).to_have_text("Ogre hits Mira")
    expect(viewer["#caption"]).to_contain_text("She had cover")
    assert viewer.everyone()["Mira"] == {"vitals": "48/48", "marks": {}, "summary": []}


def test_following_a_combatant_filters_the_story_the_steps_and_the_summary(viewer, skirmish):
    viewer.open(skirmish).button("Mira 48/48").click()
    assert viewer.rows() == ["The bridge begins", "Round 2", "Mira hits Ogre", "The encounter ends"]
    viewer.button("Step forward").click()
    viewer.is_at(9)
    expect(viewer[".scores tbody th"]).to_have_text(["Mira"])
    viewer["#follow"].select_option(label="Everyone")
    assert len(viewer.rows()) == 6


def test_the_address_keeps_the_moment_the_view_and_the_filter(viewer, skirmish):
    viewer.open(skirmish)["#follow"].select_option(label="Mira")
    viewer.button("At the table").click()
    viewer.press("ArrowRight")
    expect(viewer.page).to_have_url(re.compile("#at=8&view=table&follow=2$"))
    viewer.page.reload()
    viewer.is_at(8)
    expect(viewer.button("Mira 39/48")).to_have_attribute("aria-pressed", "true")


def test_the_link_button_offers_the_address_of_the_moment(viewer, skirmish):
    viewer.open(skirmish).press("ArrowRight", "l")
    expect(viewer["#share input"]).to_have_value(f"{viewer.path.as_uri()}#at=6")


@pytest.mark.parametrize(
    ("link", "moment"),
    [
        ("#at=8", 7),
        ("#at=999", 13),
        ("#at=-3&follow=77", 5),
        ("#at=x&view=y&follow=z", 5),
        ("#AT=8&View=Table", 8),
        ("#at=10).", 10),
    ],
)
def test_a_link_that_fits_no_moment_leads_to_the_nearest(viewer, skirmish, link, moment):
    viewer.open(skirmish, link).is_at(moment)


def test_a_campaign_is_watched_encounter_by_encounter(viewer, skirmish):
    skirmish.do("begin", name="The cave")
    skirmish.enroll("bat", side="foe", max_hp=5)
    skirmish.wound("aust", "speed", attacker="bat", damage=2)
    viewer.open(skirmish)["#scene"].select_option(label="The cave")
    assert {name: own["vitals"] for name, own in viewer.everyone().items()} == {
        "Aust": "18/32",
        "Mira": "48/48",
        "Bat": "5/5",
    }
    taken = viewer[".scores tr:has-text('Aust') [data-column=taken]"]
    expect(taken).to_have_text("2")
    viewer["#scope"].select_option("all")
    expect(taken).to_have_text("16")


def test_a_long_story_keeps_few_rows_and_gives_more_on_request(viewer, skirmish):
    skirmish.do("batch", commands=[{"type": "miss", "target": "aust"}] * 400)
    viewer.open(skirmish, "#at=200")
    few = len(viewer.rows())
    assert few < 50
    expect(viewer["[aria-current]"]).to_be_in_viewport()
    viewer.button("Earlier").click()
    viewer.button("Later").click()
    assert len(viewer.rows()) == few + 200


def test_a_campaign_in_which_nothing_has_happened_still_opens(viewer, ledger):
    empty = Game(ledger.campaign())
    empty.do("start", ruleset="gurps")
    viewer.open(empty).press("Space", "ArrowRight", "v", "n", "d")
    assert viewer.rows() == ["The story begins"]
