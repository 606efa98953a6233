"""Take the manual's pictures of Foundry, on the stand-in: `python -m tests.browser.screenshots [FOLDER]`.

It needs pngquant, which keeps them small.
"""

import subprocess
import sys
import tempfile
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

from msgspec import to_builtins
from playwright.sync_api import expect

from tests.browser.harness.bridge import App, Bridge
from tests.browser.harness.files import MODULE
from tests.browser.play.fight import API, await_status, button, light, prompt
from tests.browser.stage import stage
from tests.browser.windows.gestures import open_rules
from woundledger.rules.gurps import Gurps

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SHAPES = MODULE / "scripts" / "figure" / "shapes.mjs"
NAMED = {"displayName": 50}

# A picture of the whole tab has the stand-in's watermark. A window on its own gets it in the title bar.
LABELLED = """
.application { border-radius: 0 !important }
.application :focus-visible { outline: none !important }
.window-title::after { content: "on the stand-in"; float: right; font-weight: normal; opacity: .7 }
"""

SIDE_BY_SIDE = """<div style="display: inline-flex; align-items: center; gap: 20px; padding: 20px;
  background: #3a3f47"><img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}"></div>"""

BODIES = """async (source, figures) => {
  const { figureSvg } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const cells = Object.entries(figures).map(([name, figure]) => {
    const limb = Object.keys(figure.regions).find((region) => region.startsWith("left_"));
    const drawing = figureSvg(figure, { abdomen: "hurt", [limb]: "severe" }, { scale: 1.25 });
    return `<div>${drawing}<br>${name.replaceAll("_", " ")}</div>`;
  });
  document.body.insertAdjacentHTML("beforeend", `<div id="bodies" style="position: fixed; top: 0; left: 0;
    z-index: 9999; display: grid; grid-template-columns: repeat(5, 160px); gap: 10px; padding: 14px;
    place-items: end center; text-align: center; background: #14171c; color: #ddd">
    ${cells.join("")}</div>`);
}"""


class Studio:
    def __init__(self, table, bridge, folder):
        self.table, self.bridge, self.folder = table, bridge, folder
        self.gm = None

    def open(self):
        self.gm = self.table.join("gm", bridge=self.bridge)
        await_status(self.gm, "Ready")
        return self.gm

    def do(self, verb, target, attacker=None, **fields):
        fields |= {"target": target.uuid} | ({"attacker": attacker.uuid} if attacker else {})
        result = self.gm.eval(f"(fields) => {API}.{verb}(fields)", fields)
        self.table.settle()
        return result

    def shoot(self, name, window):
        self.table.settle()
        window.page.mouse.move(0, 0)
        self.save(f"foundry-{name}", window.screenshot(style=LABELLED))

    def save(self, name, picture):
        small = subprocess.run(["pngquant", "--strip", "-"], input=picture, capture_output=True, check=True)
        (self.folder / f"{name}.png").write_bytes(small.stdout)

    def window(self, tab, selector):
        self.table.settle()
        return tab.page.locator(".application", has=tab.page.locator(selector))

    def move(self, window, left, top):
        place = "(id, left, top) => foundry.applications.instances.get(id).setPosition({ left, top })"
        self.gm.eval(place, window.get_attribute("id"), left, top)


def close(window):
    window.locator(".window-header [data-action=close]").click()


def dnd4e(studio):
    table, do = studio.table, studio.do
    spots = [{"x": x, "y": y} for x, y in [(100, 100), (50, 300), (250, 100), (100, 500), (250, 500)]]
    aust = table.creature("Aust", owner="ann", hp=48, token=spots[0])
    mira = table.creature("Mira", owner="ben", hp=41, speed=5, token=spots[1])
    corvac = table.creature("Corvac", hp=66, token=NAMED | spots[2])
    ghoul = table.creature("Ghoul", hp=38, token=NAMED | spots[3])
    table.another(ghoul, token=NAMED | spots[4])
    gm = studio.open()
    ann = table.join("ann", theme="light")

    studio.bridge.send({"type": "begin", "name": "Ambush at the ford", "by": "GM"})
    do("hit", corvac, mira, damage=9, dice={"location": 15, "save": 6}, penalty="fortitude")
    do("hit", aust, corvac, id="leg", critical=True, dice={"location": 3}, penalty="speed")
    gm.damage(aust, 11)
    do("hit", ghoul, aust, damage=12, critical=True, dice={"location": 20}, penalty="will")
    studio.bridge.send({"type": "round", "by": "GM"})
    arm = do("hit", aust, ghoul, critical=True, dice={"location": 12}, penalty="melee_attack")["number"]
    gm.damage(aust, 7)
    do("hit", aust, corvac, damage=5, dice={"location": 2, "save": 7}, penalty="reflex")
    do("hit", mira, corvac, damage=6, dice={"location": 16, "save": 4})
    do("hit", corvac, aust, damage=8, dice={"location": 9, "save": 2})
    studio.shoot("pick", prompt(ann))

    gm.page.keyboard.press("Alt+L")
    ledger = studio.window(gm, ".wound-history")
    studio.shoot("ledger", ledger)
    prompt(ann).locator("[data-penalty=damage]").click()
    table.settle()

    ledger.get_by_label(f"Undo #{arm}", exact=True).click()
    studio.shoot("undo", undo := studio.window(gm, ".wound-preview"))
    close(undo)
    ledger.get_by_label(f"Edit #{arm}", exact=True).click()
    edit = studio.window(gm, ".wound-preview")
    edit.get_by_label("Target").select_option(label="Mira")
    studio.shoot("edit", edit)
    close(edit)
    ledger.get_by_label(f"Add an action before #{arm}", exact=True).click()
    add = studio.window(gm, ".wound-preview")
    add.get_by_label("Attacker").select_option(label="Corvac")
    for label, value in {"Damage": "14", "Location d20": "17", "Save d20": "3"}.items():
        add.get_by_label(label, exact=True).fill(value)
    studio.shoot("add", add)
    close(add)
    close(ledger)

    ann.click(corvac, at=(0.8, 0.6))
    studio.shoot("body-player", studio.window(ann, ".wound-body"))
    gm.click(aust, at=(0.8, 0.6))
    studio.move(body := studio.window(gm, ".wound-body"), 385, 170)
    gm.hover(mira)
    studio.save("foundry", gm.screenshot())

    body.get_by_role("button", name="Stats").click()
    stats = studio.window(gm, "[name=speed]")
    stats.get_by_label("Melee attack").fill("9")
    studio.shoot("stats", stats)

    open_rules(gm).get_by_role("button", name="Change the rules").click()
    rules = studio.window(gm, ".wound-preview")
    rules.get_by_label("Hits that can wound").select_option("bloodied")
    expect(rules).to_contain_text("With the same dice")
    studio.shoot("rules", rules)


def gurps(studio):
    table = studio.table
    alice, orc = table.creature("Alice", owner="ann", ht=11), table.creature("Orc", ht=12, token=NAMED)
    gm = studio.open()
    button(gm.open_hud(orc), "hit").click()
    form = studio.window(gm, "[name=damage_type]")
    form.get_by_label("Attacker").select_option(alice.uuid)
    form.get_by_label("Damage before DR").fill("7")
    form.get_by_label("Damage type").select_option("cut")
    form.get_by_label("Area 3d6").fill("3 4 4")
    form.get_by_label("Part d6").fill("2")
    studio.shoot("hit", form)


def own_roll(studio):
    table = studio.table
    table.setting("wound-ledger.ownRolls", True)
    aust, corvac = table.creature("Aust", owner="ann"), table.creature("Corvac", token=NAMED)
    studio.open()
    ann = table.join("ann")
    ann.page.set_viewport_size({"width": 1000, "height": 330})
    studio.do("hit", aust, corvac, dice={"location": 3})
    ann.eval("() => foundry.applications.instances.get('wound-ledger-prompt').setPosition({ left: 330 })")
    studio.save("foundry-own-roll", ann.screenshot())


def pairing(studio):
    """Both sides of a request to pair, in one picture."""
    with scratch_bridge(App) as app:
        (app.home / "FoundryVTT" / "Data").mkdir(parents=True)
        gm = studio.table.join("gm", app=app)
        page = app.open_page(gm.page.context)
        page.set_viewport_size({"width": 760, "height": 740})
        gm.page.bring_to_front()
        light(gm).click()
        asking = studio.window(gm, ".wound-ledger-code").screenshot(style=LABELLED)
        page.bring_to_front()
        expect(page.get_by_role("button", name="Allow")).to_be_enabled()
        pictures = [b64encode(each).decode() for each in (asking, page.screenshot())]
        page.goto("about:blank")
        page.set_viewport_size({"width": 1280, "height": 800})
        page.set_content(SIDE_BY_SIDE.format(*pictures))
        studio.save("pairing", page.locator("div").screenshot())


def bodies(studio):
    gm = studio.table.join("gm")
    gm.page.set_viewport_size({"width": 1366, "height": 800})
    gm.eval(BODIES, SHAPES.read_text("utf-8"), to_builtins(Gurps.figures))
    studio.save("bodies", gm.page.locator("#bodies").screenshot())


@contextmanager
def scratch_bridge(kind=Bridge):
    with tempfile.TemporaryDirectory() as scratch:
        bridge = kind(Path(scratch)).start()
        try:
            yield bridge
        finally:
            bridge.stop()


def main(folder=IMAGES):
    scenes = [("dnd4e", dnd4e), ("gurps", gurps), ("dnd4e", own_roll), ("dnd4e", pairing), ("gurps", bodies)]
    with stage() as world:
        for system, scene in scenes:
            with scratch_bridge() as bridge, world(system) as table:
                scene(Studio(table, bridge, Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
