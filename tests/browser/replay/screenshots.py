"""Take the manual's pictures of the replay page: `python -m tests.browser.replay.screenshots`.

It needs pngquant, which keeps them small.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.replay.viewer import Viewer
from tests.core.game import Game
from woundledger import Ledger
from woundledger_bridge.cli.demo import demo_fight

IMAGES = Path(__file__).parents[3] / "docs" / "images"


def demo(ledger, ruleset):
    game = Game(ledger.campaign(ruleset))
    for command in demo_fight(ruleset):
        game.do(**command)
    return game


def first(game, holds):
    return next(row["number"] for row in reversed(game.do("history", limit=500)["rows"]) if holds(row))


def save(view, name):
    path = IMAGES / f"{name}.png"
    view.screenshot(path=path)
    subprocess.run(["pngquant", "--force", "--speed", "1", "--strip", "--output", path, path], check=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Ledger(Path(folder, "demo.db")) as ledger,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)

        def viewer(width, height, theme):
            size = {"width": width, "height": height}
            page = browser.new_page(viewport=size, color_scheme=theme, device_scale_factor=1.5)
            return Viewer(page, Path(folder))

        dnd4e, gurps = demo(ledger, "dnd4e"), demo(ledger, "gurps")
        critical = first(dnd4e, lambda row: row["round"] == 3 and row["result"].get("critical"))
        laptop = viewer(1280, 720, "light").open(dnd4e, f"#at={critical}")
        laptop.press("d")
        save(laptop.page, "replay")
        save(laptop[".figures"], "replay-summary")

        severed = first(gurps, lambda row: "amputated" in row["result"].get("conditions", ()))
        phone = viewer(390, 844, "dark").open(gurps, f"#at={severed}")
        save(phone.page, "replay-phone")


if __name__ == "__main__":
    main()
