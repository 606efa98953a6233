"""A hundred wounded tokens against a hundred bare ones, on the stand-in with real PIXI.

Two tabs show the same scene, paired with a bridge each. In one, every token has two or three wounds.
Chromium draws in software here, so the pixels that a figure covers cost more than on a graphics card.
"""

import random
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.harness import Figure, medians
from tests.browser.harness.bridge import Bridge
from tests.browser.play.fight import API, await_status, marks
from tests.browser.stage import stage

TOKENS = 100
IN_A_ROW = 13
ROUNDS = 25

# Reading a pixel back waits for the frame to be finished, and not only asked for.
FRAME = """async (method) => {
    const { gl } = canvas.app.renderer;
    const began = performance.now();
    await Promise.all(canvas.tokens.placeables.map((token) => token[method]()));
    canvas.app.render();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (performance.now() - began) / 1000;
}"""

FIGURES_LOADED = """canvas.tokens.placeables.every((token) =>
    token.children.find(({ name }) => name === "wound-figure")?.texture.valid)"""


def crowd(table, bridge):
    spots = [
        {"x": 100 * (n % IN_A_ROW), "y": 100 * (n // IN_A_ROW), "displayName": 50} for n in range(TOKENS)
    ]
    first = table.creature("Goblin", token=spots[0])
    goblins = [first, *(table.another(first, token=spot) for spot in spots[1:])]
    tab = table.join("gm", bridge=bridge)
    await_status(tab, "Ready")
    tab.eval("void canvas.stage.scale.set(0.95)")
    return tab, goblins


def wound_all(tab, goblins):
    chance = random.Random(1)
    hits = [
        {
            "type": "hit",
            "target": each.uuid,
            "attacker": each.uuid,
            "critical": True,
            "dice": {"location": face},
        }
        for each in goblins
        for face in chance.sample(range(1, 21), chance.randint(2, 3))
    ]
    for first in range(0, len(hits), 10):
        tab.eval(f"async (commands) => void await {API}.batch({{ commands }})", hits[first : first + 10])
        tab.table.settle()
    tab.clear_chat()
    tab.until(FIGURES_LOADED)
    return len({str(marks(tab, goblin)) for goblin in goblins})


def measure(folder):
    with stage() as world, ExitStack() as stack:

        def open_crowd():
            bridge = Bridge(Path(tempfile.mkdtemp(dir=folder / "scratch")))
            stack.callback(bridge.stop)
            return crowd(stack.enter_context(world("dnd4e")), bridge.start())

        (bare, _), (wounded, goblins) = open_crowd(), open_crowd()
        kinds = wound_all(wounded, goblins)
        for tab in (bare, wounded):
            tab.paint()

        for method, what in [("refresh", "A frame that refreshes"), ("draw", "A frame that rebuilds")]:
            seconds = medians(
                ROUNDS,
                bare=lambda method=method: bare.eval(FRAME, method),
                wounded=lambda method=method: wounded.eval(FRAME, method),
            )
            name = f"{what} {TOKENS} wounded tokens ({kinds} different figures), against bare ones"
            yield Figure.ratio(name, seconds["wounded"], seconds["bare"], 1.2)
