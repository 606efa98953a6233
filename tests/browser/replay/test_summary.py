import pytest
from playwright.sync_api import expect


def cells(rows):
    return rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")


def test_damage_wounds_and_surges_are_those_of_the_fight_as_corrected(viewer, skirmish):
    skirmish.do("amend", action=7, changes={"attacker": "mira"})
    assert cells(viewer.open(skirmish, encounter="last")[".scores tr"]) == [
        ["Who", "Dealt", "Taken", "Healed", "Hits", "Misses", "Criticals", "Wounds", "Surges"],
        ["Aust", "0", "14", "0", "0", "0", "0", "1", "0"],
        ["Mira", "17", "0", "0", "1", "1", "0", "0", "0"],
        ["Ogre", "14", "17", "0", "1", "0", "1", "1", "0"],
    ]


def test_players_get_no_figure_for_what_a_foe_took(viewer, skirmish):
    viewer.open(skirmish, for_players=True)
    assert [row[:3] for row in cells(viewer[".scores tbody tr"])] == [
        ["Aust", "0", "14"],
        ["Mira", "?", "0"],
        ["The brute", "14", "?"],
    ]
    expect(viewer[".pulses .name"]).to_have_text(["Aust", "Mira"])


def test_hit_points_over_time_follow_the_view(viewer, skirmish):
    chart = viewer.open(skirmish)[".pulses figure:has-text('Mira') svg"]
    expect(chart).to_have_accessible_name("From 48 to 48 hit points, 48 at the lowest")
    viewer.press("v")
    expect(chart).to_have_accessible_name("From 48 to 48 hit points, 39 at the lowest")


def test_a_click_on_a_chart_goes_to_that_moment(viewer, skirmish):
    plot = viewer.open(skirmish)[".plot"].first
    plot.click(position={"x": plot.bounding_box()["width"] * 0.8, "y": 9})
    viewer.is_at(10)


def test_the_heat_map_colours_only_what_was_struck(viewer, skirmish):
    party = viewer.open(skirmish)[".bodies figure:has-text('The party')"]
    hot = party.locator("g:has([fill^=color-mix])").evaluate_all("all => all.map((g) => g.dataset.region)")
    assert hot == ["right_leg", "right_foot"]
    assert cells(party.locator("tr")) == [["Where", "Hits", "Odds"], ["right leg", "1", "3/20"]]


@pytest.mark.parametrize(
    ("ruleset", "name", "odds"), [("dnd4e", "location", "1/20"), ("gurps", "area", "27/216")]
)
def test_the_dice_are_set_against_their_exact_odds(viewer, demo_of, ruleset, name, odds):
    demo = demo_of(ruleset)
    standing = [row for row in demo.do("history", limit=500)["rows"] if row["stands"]]
    rolled = [die["total"] for row in standing for die in row["dice"] if die["name"] == name]
    lines = cells(viewer.open(demo)[f".histograms figure:has-text(': {name}') tr:has(td)"])
    assert [int(total) for total, _, _, times in lines for _ in range(int(times))] == sorted(rolled)
    assert next(line[1] for line in lines if line[0] == "10") == odds


@pytest.mark.parametrize("for_players", [False, True])
def test_a_death_shows_in_the_story_the_roster_and_the_scores(viewer, skirmish, for_players):
    skirmish.do("begin")
    skirmish.wound("ogre", "speed", attacker="mira", damage=99)
    skirmish.do("slay", target="aust")
    skirmish.do("revive", target="aust", hp=8)
    viewer.open(skirmish, encounter="last", for_players=for_players).press("End")
    assert sorted(each["vitals"] for each in viewer.everyone().values()) == ["48/48", "8/32", "dead"]
    expect(viewer[".row .tag:is(:text-is('dead'), :text-is('alive'))"]).to_have_text(
        ["dead", "dead", "alive"]
    )
    expect(viewer["[data-column=kills]"]).to_have_text(["0", "1", "0"])
    expect(viewer["[data-column=deaths]"]).to_have_text(["1", "0", "1"])
