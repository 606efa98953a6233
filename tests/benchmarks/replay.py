"""Seeking in a long replay against a short one, and how the file grows."""

import random
import shutil
from itertools import islice

from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import CAMPAIGN, Figure, medians, opening, play, timed
from tests.browser.conftest import CHROMIUM_FLAGS
from woundledger import Ledger
from woundledger_bridge.replay import render_page

SHORT, MIDDLING, LONG = 100, 2_500, 10_000
SHAPES = {"one fight": None, "fights of 50": 50}
SEEKS, ROUNDS = 40, 9

# By the page's own links, to moments anywhere in it, until the browser has laid the result out.
SEEK = """async (moments) => {
  let spent = 0;
  for (const moment of moments) {
    history.replaceState(null, "", `#at=${moment}`);
    const began = performance.now();
    dispatchEvent(new HashChangeEvent("hashchange"));
    document.body.getBoundingClientRect();
    spent += performance.now() - began;
    await new Promise(requestAnimationFrame);
  }
  return spent / moments.length / 1000;
}"""


def commands(actions, fight_length):
    """Twelve combatants, a round every twelve actions, and one action in fifty taken back."""
    yield from opening()
    for count, action in enumerate(islice(play(random.Random(1)), actions)):
        if count % (fight_length or actions) == 0:
            yield {"type": "begin"}
        elif count % 12 == 0:
            yield {"type": "round"}
        yield action
        if count % 50 == 25:
            yield {"type": "undo"}


def write_page(folder, actions, fight_length):
    """Gives the file, its last moment, and the seconds that it took to write."""
    path = folder / "scratch" / f"replay-{actions}-{fight_length}.html"
    with Ledger(path.with_suffix(".db"), seed=1) as ledger:
        campaign, waiting = ledger.campaign(CAMPAIGN), commands(actions, fight_length)
        assert campaign.send(next(waiting)).ok
        while batch := list(islice(waiting, 20)):
            assert campaign.send({"type": "batch", "commands": batch}).ok
        seconds = timed(lambda: path.write_bytes(render_page(campaign).encode()))
        return path, campaign.version, seconds


def seeker(browser, path, last):
    page, chance = browser.new_page(viewport={"width": 1366, "height": 768}), random.Random(1)
    page.goto(path.as_uri())
    return lambda: page.evaluate(SEEK, [chance.randint(1, last) for _ in range(SEEKS)])


def measure(folder):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        for shape, fight_length in SHAPES.items():
            short, middling, long = (write_page(folder, n, fight_length) for n in (SHORT, MIDDLING, LONG))
            seconds = medians(ROUNDS, short=seeker(browser, *short[:2]), long=seeker(browser, *long[:2]))
            yield Figure(
                f"Seek in a replay of {LONG:,} actions against {SHORT}, {shape}",
                seconds["long"] / seconds["short"],
                2,
                f"{seconds['long'] * 1000:.1f} ms against {seconds['short'] * 1000:.1f} ms",
            )
            sizes = [path.stat().st_size for path, _, _ in (short, middling, long)]
            early, late = (
                (sizes[1] - sizes[0]) / (MIDDLING - SHORT),
                (sizes[2] - sizes[1]) / (LONG - MIDDLING),
            )
            yield Figure(f"Its file, {shape}", sizes[2] / 1e6, 5, f"written in {long[2]:.1f} s", unit=" MB")
            detail = f"{late:.0f} against {early:.0f} bytes"
            yield Figure(
                f"Bytes an action after {MIDDLING:,} against before, {shape}", late / early, 1.1, detail
            )
        browser.close()
