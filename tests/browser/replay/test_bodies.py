from tests.browser.replay.test_summary import cells


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


def test_a_humans_odds_are_not_set_beside_a_wolfs_wounds(viewer, hunt):
    viewer.open(hunt)
    assert cells(viewer[".bodies figure:has-text('Ann') tr"])[0] == ["Where", "Hits", "Odds"]
    assert cells(viewer[".bodies figure:has-text('Wolf') tr"]) == [["Where", "Hits"], ["jaw", "1"]]
    assert viewer[".bodies figcaption"].all_text_contents() == ["Ann", "Wolf"]


def test_a_wolf_faces_its_attacker_and_is_struck_where_its_head_is(viewer, hunt):
    viewer.page.emulate_media(reduced_motion="reduce")
    viewer.open(hunt).press("End", "ArrowLeft")
    wolf = viewer[".fighter[data-role=target] .wound-figure"].first
    head, tail = (middle(wolf.locator(f"[data-region={region}]")) for region in ("head", "tail"))
    burst = middle(viewer[".blow > g"])
    assert middle(viewer[".fighter[data-role=attacker]"]) < head < tail
    assert abs(burst - head) < (tail - head) / 5
