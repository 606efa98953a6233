"""Seeking in a long replay against a short one, how the file grows, and what the map costs the ledger."""

import random
import shutil
import sqlite3
from contextlib import closing
from itertools import islice

from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import CAMPAIGN, TWELVE, Figure, medians, opening, play, timed
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.core import evenings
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


class Tokens:
    """On a scene of 30 cells a side with 300 walls. Whoever acts has first moved, every time."""

    def __init__(self, scene, everyone):
        self.scene, self.chance = scene, random.Random(1)
        corners = ([self.chance.randrange(0, 3000, 100) for _ in "xy"] for _ in range(300))
        self.walls = [[x, y, x + 100 * (n % 2), y + 100 * (1 - n % 2)] for n, (x, y) in enumerate(corners)]
        self.places = {who: self._place(who) for who in everyone}

    def _place(self, who):
        return {"who": who} | {axis: self.chance.randrange(50, 3000, 100) for axis in "xy"}

    def opening(self):
        return {"scene": self.scene, "plan": {"walls": self.walls}, "places": [*self.places.values()]}

    def after_move(self, who):
        return {"scene": self.scene, "places": [self._place(who)]}


def stored_bytes(folder, ruleset, *, is_mapped):
    """Of three fights, each on a new scene. There are no turns or reports of sheets to dilute the moves."""
    path = folder / "scratch" / f"evening-{ruleset}-{is_mapped}.db"
    with Ledger(path, seed=1) as ledger:
        campaign, fights = evenings.play(ledger.campaign(CAMPAIGN), ruleset, 0), iter(range(3))
        for command in evenings.evening_of(ruleset, 0, random.Random(0)):
            if is_mapped and command["type"] == "begin":
                fight = next(fights)
                foes = (evenings.foe(0, fight, number) for number in range(evenings.FOES_A_FIGHT))
                tokens = Tokens(f"scene-{fight}", [*evenings.HEROES, *foes])
                command["map"] = tokens.opening()
            elif is_mapped and command["type"] == "hit":
                command["map"] = tokens.after_move(command["attacker"])
            campaign.send(command)
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT sum(length(topic) + length(state)) FROM stored_events").fetchone()[0]


def commands(actions, fight_length):
    """Twelve combatants, a round every twelve actions, and one action in fifty taken back."""
    yield from opening()
    tokens, chance = Tokens("scene", TWELVE), random.Random(2)
    for count, action in enumerate(islice(play(random.Random(1)), actions)):
        if count % (fight_length or actions) == 0:
            yield {"type": "begin", "map": tokens.opening()}
        elif count % 12 == 0:
            yield {"type": "round"}
        roll = chance.randint(10, 20)
        story = {"with": f"Power {roll}", "attack": {"roll": roll, "total": roll + 7, "against": "AC 17"}}
        yield (
            action | story | {"map": tokens.after_move(action["attacker"])}
            if "attacker" in action
            else action
        )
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
    for ruleset in ("dnd4e", "gurps"):
        mapped, bare = (stored_bytes(folder, ruleset, is_mapped=each) for each in (True, False))
        detail = f"{mapped:,} against {bare:,}"
        yield Figure(
            f"An evening's stored bytes with the map against without, {ruleset}", mapped / bare, 1.5, detail
        )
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
