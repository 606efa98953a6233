"""The battlefield from above, and the list of fights."""

import pytest
from playwright.sync_api import expect

from tests.browser.replay.test_for_everyone import SCREENS, findings, spills_over
from tests.core.views.replay.test_map import at

MIDDLES = """() => Object.fromEntries([...document.querySelectorAll("g.token")].flatMap((token) => {
  const { x, y, width } = token.querySelector(".disc")?.getBoundingClientRect() ?? {};
  return width ? [[token.querySelector("title").textContent.split("\\n")[0], [x + width / 2, y, width]]] : [];
}))"""


@pytest.fixture
def chase(skirmish):
    """A second fight, from moment 14 on, in which Aust runs 30 cells to the ogre and kills it."""
    skirmish.do("begin", name="The chase", map=at(plan={"grid": "hex_columns"}, aust=(0, 0), ogre=(31, 0)))
    skirmish.wound("ogre", "speed", attacker="aust", damage=99, map=at(aust=(30, 0)), **{"with": "Charge"})
    skirmish.do("end", map=at(ogre=(5, 5)))
    return skirmish


def test_a_campaign_opens_on_its_fights_and_only_the_one_with_places_has_a_map(viewer, chase):
    viewer.page.set_viewport_size(SCREENS["phone"])
    viewer.open(chase)
    expect(viewer["#fights b"]).to_have_text(["The bridge", "The chase"])
    expect(viewer["#stage"]).to_be_hidden()
    assert (findings(viewer), spills_over(viewer)) == ([], False)

    viewer.page.get_by_role("link", name="The chase").press("Enter")
    viewer.is_at(14)
    expect(viewer.button("Play")).to_be_focused()
    expect(viewer["#map [data-grid=hex_columns]"]).to_be_visible()

    viewer.page.go_back()
    viewer.page.get_by_role("link", name="The bridge").click()
    expect(viewer[".duel"]).to_be_visible()
    expect(viewer["#map"]).to_be_hidden()
    viewer.page.get_by_role("link", name="All fights").click()
    expect(viewer["#fights"]).to_be_visible()


@pytest.mark.parametrize(("motion", "walks"), [("no-preference", True), ("reduce", False)])
def test_a_token_walks_to_its_blow_which_a_phone_shows_from_close_by(viewer, chase, motion, walks):
    viewer.page.set_viewport_size(SCREENS["phone"])
    viewer.page.emulate_media(reduced_motion=motion)
    expect(viewer.open(chase, encounter="last")["g.token:visible"]).to_have_count(2)
    step = """(button) => {
      button.click();
      const running = document.getAnimations();
      for (const each of running) each.finish();
      return running.some((each) => each.transitionProperty === "translate");
    }"""
    assert viewer.button("Step forward").evaluate(step) is walks
    middles = viewer.page.evaluate(MIDDLES)
    (aust, _, width), (ogre, _, _) = middles["Aust"], middles["Ogre"]
    assert 40 < width < ogre - aust < 60
    assert 0 < aust < ogre < 360
    assert [viewer[f"#map {each}"].count() for each in (".trail", ".flight", ".burst")] == [1, 1, 1]
    expect(viewer["#caption .weapon"]).to_have_text("Charge")
    expect(viewer["g.token[data-side=foe] > .look [data-mark]"]).to_have_count(2)  # Thigh and shin.

    viewer.press("End")
    assert viewer.page.evaluate(MIDDLES)["Ogre"][0] == pytest.approx(ogre, abs=1)
    expect(viewer["g.token > .look .cross"]).to_have_count(1)
