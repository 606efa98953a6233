"""The manual's pictures of gurps and the self-test: `python -m tests.browser.gurps.screenshots`."""

import sys
from pathlib import Path

from tests.browser.gurps.duel import Duel, open_picker
from tests.browser.screenshots import IMAGES, scratch_bridge
from tests.browser.stage import stage


def shoot(duel, folder):
    gm, ann = duel.gm, duel.join("ann", theme="light")
    gm.update_token(duel.brenna, {"x": 400, "y": 500})
    gm.update_token(duel.orc, {"x": 650, "y": 500})
    gm.start_combat({duel.brenna: 6.25, duel.orc: 5.5})
    duel.strike(duel.brenna, 4, "cr", "right elbow")
    duel.strike(duel.orc, 9, "cr", "left forearm")
    gm.open_hud(duel.brenna)
    gm.hover(duel.orc)
    gm.eval("ui.chat.scrollBottom")
    gm.paint()
    gm.page.screenshot(
        path=folder / "foundry-gurps.png", clip={"x": 340, "y": 425, "width": 940, "height": 375}
    )

    ann.target(duel.orc)
    picker = open_picker(ann, duel.brenna)
    picker.get_by_role("radio", name="Right").check()
    picker.locator("button[data-place=right_knee]").hover()
    picker.screenshot(path=folder / "foundry-aim.png")

    gm.open_settings().get_by_label("Self-test").click()
    window = gm.page.locator("#wound-ledger-self-test")
    window.get_by_role("button", name="Run the checks").click()
    window.get_by_role("button", name="Copy the report").hover()
    window.screenshot(path=folder / "foundry-self-test.png")


def main(folder=IMAGES):
    with stage() as world, scratch_bridge() as bridge, world("gurps") as table:
        shoot(Duel(table, bridge), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
