"""What a correction far back costs its own campaign, and what a long one costs another on the same bridge."""

import gc
import random
import statistics
from itertools import islice

from tests.benchmarks.client import CLIENTS, client
from tests.benchmarks.harness import Figure, bridge, days, opening, play, scratch_copy

ACTIONS = 100_000
REWOUND = 5_000
TURNS = 3
"""Each on a new bridge, which has not read the old entries yet."""


def undo_the_oldest(gm):
    before = gm.ask({"type": "state"})
    seconds, _ = gm.change({"type": "undo", "action": f"play-{0:016}"})
    assert gm.ask({"type": "state"}) == before, "Its effects had not died out."
    return seconds


def waits_during_rewind(gm, version, play_on):
    """The neighbour plays without a pause, so that no moment of the rewind goes unwatched."""
    gm.begin({"type": "rewind", "action": version - REWOUND})
    waits = [play_on()]
    while not gm.is_answered():
        waits.append(play_on())
    waits += [play_on() for _ in range(50)]  # The bridge has yet to clear up.
    assert len(gm.finish()["corrects"]) == REWOUND
    return waits


def turn(db, lean):
    with bridge(db) as (url, _), client(url) as gm, client(url) as neighbour:
        version = gm.hello(lean=lean)["version"]
        neighbour.hello("next door", lean=lean)
        for command in opening():
            neighbour.change(command)
        commands = play(random.Random(2))

        def play_on():
            return neighbour.change(next(commands))[0]

        played = [(each["type"], neighbour.change(each)[0]) for each in islice(commands, 500)]
        usual = [seconds for kind, seconds in played if kind == "hit"]
        waits = waits_during_rewind(gm, version, play_on)
        undo = undo_the_oldest(gm)
    db.unlink()
    return statistics.median(usual), undo, max(waits), statistics.median(waits), sum(waits[:-50])


def measure(folder):
    gc.disable()  # A collection in this process would be counted as the bridge's delay.
    try:
        for kind, lean in CLIENTS.items():
            turns = [turn(scratch_copy(folder, ACTIONS, days), lean) for _ in range(TURNS)]
            hit, undo, longest, usual, whole = map(statistics.median, zip(*turns, strict=True))
            yield Figure.ratio(
                f"Undoing the oldest of {ACTIONS:,} actions against a hit, {kind}", undo, hit, 20
            )
            name = f"Another campaign's longest wait during a rewind of {REWOUND:,} against a hit, {kind}"
            figure = Figure.ratio(name, longest, hit, 50)
            figure.detail += f"; its median was {usual * 1000:.2f} ms, and the rewind took {whole:.1f} s"
            yield figure
    finally:
        gc.enable()
