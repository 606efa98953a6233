"""Opening the ledger window on a long campaign against a short one: from the click to its rows laid out."""

import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import CAMPAIGN, Figure, long_campaign, medians
from tests.browser.harness.bridge import Bridge
from tests.browser.play.fight import await_status
from tests.browser.stage import stage

SHORT, LONG = 100, 100_000
ROUNDS = 40

OPEN_AND_CLOSE = """async () => {
    const began = performance.now();
    const drawn = new Promise((resolve) => Hooks.once("renderLedgerWindow", resolve));
    document.querySelector("[data-tool=wound-ledger]").click();
    const window = await drawn;
    const rows = [...window.element.querySelectorAll(".wound-entry")].filter((row) => row.offsetHeight);
    const seconds = (performance.now() - began) / 1000;
    await window.close();
    if (rows.length < 30) throw new Error(`The window showed ${rows.length} rows`);
    return seconds;
}"""


def measure(folder):
    with stage() as world, ExitStack() as stack:

        def opener(actions):
            bridge = Bridge(Path(tempfile.mkdtemp(dir=folder / "scratch")))
            shutil.copy(long_campaign(folder / f"{actions}.db", actions), bridge.db)
            stack.callback(bridge.stop)
            table = stack.enter_context(world("dnd4e"))
            gm = table.join("gm")
            gm.eval("(id) => void (game.world.id = id)", CAMPAIGN)
            gm.pair(bridge.start())
            await_status(gm, "Ready")
            table.settle()
            return partial(gm.eval, OPEN_AND_CLOSE)

        short, long = opener(SHORT), opener(LONG)
        first = medians(1, short=short, long=long)
        later = medians(ROUNDS, short=short, long=long)

    name = f"Opening the ledger window at {LONG:,} actions, against {SHORT}"
    yield Figure.ratio(name, later["long"], later["short"], 1.25)
    yield Figure.ratio(
        "The same, the first time after the bridge starts", first["long"], first["short"], None
    )
