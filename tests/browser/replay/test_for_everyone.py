"""Any screen, any theme, any reader, and any name."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.files import MODULE
from tests.core.game import Game

SCREENS = {"phone": {"width": 360, "height": 740}, "laptop": {"width": 1366, "height": 768}}
ODD_NAMES = [
    "</script><script>alert(1)</script>",
    '<img src="x.png" onerror="alert(2)">',
    "<!-- <script> $title ${styles} &amp; {target}",
    "__proto__",
    "Ælfþrýð 🐉 \u2028 " + "W" * 200,
]


def findings(viewer):
    viewer.page.evaluate((MODULE / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = viewer.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in violations]


def spills_over(viewer):
    return viewer.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("screen", SCREENS)
def test_axe_finds_nothing_and_nothing_spills_over_the_screen(viewer, demo, screen, theme):
    viewer.page.set_viewport_size(SCREENS[screen])
    viewer.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    undo = next(row for row in demo.do("history")["rows"] if row["type"] == "undo")
    viewer.open(demo, f"#view=table&at={undo['number']}").press("d")
    assert findings(viewer) == []
    assert not spills_over(viewer)
    expect(viewer.button("Play")).to_be_in_viewport()


@pytest.mark.parametrize("key", ["?", "l"])
def test_axe_finds_nothing_in_the_dialogs(viewer, skirmish, key):
    viewer.open(skirmish).press(key)
    assert findings(viewer) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_thirty_combatants_all_fit_on_the_stage(viewer, skirmish, screen):
    skirmish.do("begin")
    for number in range(28):
        skirmish.enroll(f"goblin {number}", side="foe", max_hp=9)
    viewer.page.set_viewport_size(SCREENS[screen])
    viewer.open(skirmish, encounter="last")
    assert len(viewer.everyone()) == 30
    assert viewer[".roster"].evaluate_all(
        "all => all.every((each) => each.scrollHeight <= each.clientHeight)"
    )
    assert not spills_over(viewer)
    assert findings(viewer) == []


def test_in_a_crowd_the_names_of_those_yet_to_come_stay_whole(viewer, skirmish):
    skirmish.do("begin")
    skirmish.do("round")
    for number in range(790, 798):
        skirmish.enroll(f"wolf {number}", side="foe", max_hp=9)
    viewer.page.set_viewport_size(SCREENS["laptop"])
    names = viewer.open(skirmish, encounter="last")[".crowded .who:has-text('yet to come') .name > *"]
    assert set(names.evaluate_all("all => all.map((each) => each.scrollWidth - each.clientWidth)")) == {0}


def test_the_theme_follows_the_device_until_it_is_switched(viewer, skirmish):
    viewer.page.emulate_media(color_scheme="dark")
    root = viewer.open(skirmish)["html"]
    expect(root).to_have_css("background-color", "rgb(11, 13, 18)")
    viewer.button("Light or dark").click()
    expect(root).to_have_css("background-color", "rgb(243, 239, 230)")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_blow_is_acted_out_unless_motion_is_to_be_reduced(viewer, skirmish, motion, moves):
    viewer.page.emulate_media(reduced_motion=motion)
    step = "button => (button.click(), document.getAnimations().length > 0)"
    assert viewer.open(skirmish).button("Step forward").evaluate(step) is moves
    expect(viewer[".verdict .harm"]).to_have_css("opacity", "1")
    expect(viewer[".was"]).to_have_css("opacity", "0")


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
@pytest.mark.parametrize("ruleset", ["dnd4e", "gurps"])
def test_a_name_stays_text_wherever_it_stands(viewer, ledger, ruleset, name):
    game, gurps = Game(ledger.campaign()), ruleset == "gurps"
    game.do("start", ruleset=ruleset)
    for side in ("party", "foe"):
        game.do("enroll", combatant=side, name=name, side=side, stats={"ht": 10} if gurps else {"hp": 10})
    game.do("begin", name=name)
    places = [{"who": "party", "x": 50, "y": 50}, {"who": "foe", "x": 150, "y": 50}]
    blow = {"with": name, "attack": {"roll": 9, "against": name}}
    blow |= {"damage_type": "cut"} if gurps else {}
    for _ in range(2):
        game.do(
            "hit", attacker="foe", target="party", damage=3, map={"scene": name, "places": places}, **blow
        )
    game.do("undo", reason=name)
    viewer.page.set_viewport_size(SCREENS["phone"])
    viewer.open(game, "#view=table&at=7").press("d")
    assert viewer["h1"].text_content() == name
    assert set(viewer[".name, #follow optgroup option"].all_text_contents()) == {name, f"{name} 2"}
    assert f"{name} 2 hits {name}" in viewer.rows()
    assert viewer[".steps li"].first.text_content() == f"Reason: {name}"
    assert (viewer["script"].count(), viewer["img"].count()) == (3, 0)
    assert not spills_over(viewer)


@pytest.mark.parametrize(("width", "height"), [(667, 375), (740, 360), (932, 430), (1280, 600)])
def test_the_controls_stay_on_a_low_screen(viewer, skirmish, width, height):
    viewer.page.set_viewport_size({"width": width, "height": height})
    viewer.open(skirmish, "#at=6")
    controls = viewer[".transport :is(button, input, select):visible"].all()
    assert len(controls) > 5
    for box in (control.bounding_box() for control in controls):
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
    assert not spills_over(viewer)


def test_a_name_that_is_cut_short_keeps_the_number_of_its_namesake(viewer, skirmish):
    for each in "ab":
        skirmish.do("enroll", combatant=each, name="Ancient skeletal guardian of the vault", side="foe")
    skirmish.do("miss", attacker="b", target="a")
    viewer.open(skirmish).press("End")
    name = viewer[".member .name"].filter(has_text="vault 2")
    whole, words = name.bounding_box(), name.locator("span").bounding_box()
    assert name.locator("span").evaluate("(words) => words.scrollWidth > words.clientWidth")
    assert whole["width"] - words["width"] > 8
