"""The story and the map are recorded with no click, and the replay takes its pictures along."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.gurps.duel import Duel
from tests.browser.play.fight import button
from tests.browser.windows.gestures import confirm, correction, fill, ledger, open_ledger, press, window
from woundledger import Ledger
from woundledger.views.replay import ReplayRequest, compile_replay

# Green where the fight is, and red from x = 500 on, behind a secret door.
PICTURE = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" width="4000" height="3000">'
    '<path d="M0 0h500v3000H0z" fill="lime"/><path d="M500 0h3500v3000H500z" fill="red"/></svg>'
)
FURNISH = """async (src) => {
  const walls = [{ c: [500, 0, 500, 3000], door: 2 }, { c: [0, 300, 400, 300], sight: 0 }];
  await canvas.scene.createEmbeddedDocuments("Wall", walls);
  if (game.release.generation === 13) await canvas.scene.update({ background: { src } });
  else await canvas.scene.createEmbeddedDocuments("Level", [{ background: { src } }]);
}"""
COLOURS = """async () => {
  const src = JSON.parse(document.querySelector("#pictures").textContent).grounds[0];
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return [0, 1].map((colour) => data.some((value, place) => place % 4 === colour && value > 200));
}"""


def frames(bridge):
    with Ledger(bridge.db, read_only=True) as opened:
        return compile_replay(opened.campaign().journal, ReplayRequest("Campaign", "last")).corrected


def test_an_outage_loses_no_place_and_the_players_picture_ends_at_the_wall(fight):
    gm, aust, corvac = fight.gm, fight.aust, fight.corvac
    gm.eval(FURNISH, PICTURE)
    gm.update_token(aust, {"x": 0, "y": 100, "texture.src": PICTURE})
    gm.update_token(corvac, {"x": 300, "y": 100, "width": 2, "height": 2})
    gm.start_combat({aust: 19, corvac: 10})
    fight.settle()
    fight.stop_bridge()
    for x in (100, 200):
        gm.update_token(aust, {"x": x})
        gm.attack(aust, {corvac: "miss"})
    gm.update_token(aust, {"y": 900})
    fight.start_bridge()

    told = frames(fight.bridge)
    misses = [frame for frame in told if frame.kind == "miss"]
    assert [frame.spots[frame.attacker] for frame in misses] == [(150, 150, 1, 1), (250, 150, 1, 1)]
    assert (400, 200, 2, 2) in [spot for frame in told for spot in frame.spots.values()]
    assert misses[0].weapon == "Strike"
    assert re.fullmatch(r"\d+ \(rolled 3\) against AC( \d+)?", misses[0].attack)

    open_ledger(gm)
    for audience, has_red in (("The players", False), ("The GM only", True)):
        press(ledger(gm), "Replay")
        form = window(gm, "Download a replay")
        fill(
            form,
            {"For": audience, "Include the scene's picture": True, "Include the tokens' portraits": True},
        )
        expect(form.get_by_role("status")).to_contain_text("The file will be")
        promised = int(re.search(r"(\d+) kB", form.get_by_role("status").inner_text())[1])
        with gm.page.expect_download() as started:
            press(form, "Download")
        started.value.save_as(path := fight.bridge.folder / started.value.suggested_filename)
        assert 0 <= promised * 1000 - path.stat().st_size < 1000
        with gm.page.context.new_page() as page:
            page.goto(path.as_uri())
            assert page.evaluate(COLOURS) == [has_red, True]
            assert len(json.loads(page.locator("#pictures").text_content())["portraits"]) == 1
            expect(page.locator("#map image")).to_have_count(2)
            assert page.locator(".walls").get_attribute("d").count("M") == 1


def test_gurps_tells_the_weapon_of_a_hit_a_failed_attack_and_a_dodged_one(bridge, gurps):
    play = Duel(gurps, bridge)
    gm = play.gm
    gm.start_combat({play.brenna: 7, play.orc: 5})
    gm.target(play.orc)
    gm.rig(3, 3, 3)
    gm.roll_attack(play.brenna)
    play.drop(gm.roll_damage(play.brenna, 2, "cr"), play.orc)
    gm.rig(3, 3, 4, 1, 2, 2)
    gm.roll_attack(play.brenna)
    gm.success_roll(play.orc, "defense")
    gm.aim_by_system("-2", "Left Leg")
    gm.rig(6, 6, 6)
    gm.roll_attack(play.brenna)
    gm.wait_for(lambda: len(play.rows("miss")) == 2)
    assert [(frame.kind, frame.weapon, frame.attack) for frame in frames(bridge) if frame.attack] == [
        ("hit", "Sword", "rolled 9 against 30"),
        ("miss", "Sword", "rolled 10 against 30"),
        ("miss", "Sword", "rolled 18 against 28"),
    ]

    button(gm.page.locator(".wound-ledger-misses"), "hit").click()
    fill(correction(gm), {"Damage before DR": 2, "Damage type": "Crushing (cr)"})
    confirm(gm)
    assert play.rows("hit")[-1]["command"].items() >= {"aim": "left_leg", "with": "Sword"}.items()
