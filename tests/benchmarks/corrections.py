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


def undo_the_oldest(gm, _):
    before = gm.ask({"type": "state"})
    seconds, _ = gm.change({"type": "undo", "action": f"play-{0:016}"})
    assert gm.ask({"type": "state"}) == before, "Its effects had not died out."
    return seconds


def longest_wait(gm, play_next_door):
    """The other campaign plays without a pause, so that no moment of the rewind goes unwatched."""
    newest = gm.ask({"type": "history", "limit": 1})["rows"][0]["number"]
    gm.begin({"type": "rewind", "action": newest - REWOUND})
    waits = []
    while not gm.is_answered():
        waits.append(play_next_door())
    waits += [play_next_door() for _ in range(500)]  # The bridge has yet to collect its garbage.
    assert len(gm.finish()["corrects"]) == REWOUND
    return max(waits)


def turn(folder, lean, trial):
    """The seconds of the trial and of a hit, on a new bridge that has not read the old entries yet."""
    db, commands = scratch_copy(folder, ACTIONS, days), play(random.Random(2))
    with bridge(db) as (url, _), client(url) as gm, client(url) as neighbour:
        gm.hello(lean=lean)
        neighbour.hello("next door", lean=lean)
        for command in opening():
            neighbour.change(command)
        played = [(each["type"], neighbour.change(each)[0]) for each in islice(commands, 500)]
        seconds = trial(gm, lambda: neighbour.change(next(commands))[0])
    db.unlink()
    return seconds, statistics.median(own for kind, own in played if kind == "hit")


def measure(folder):
    gc.disable()  # A collection in this process would be counted as the bridge's delay.
    try:
        for name, trial, at_most in (
            (f"Undoing the oldest of {ACTIONS:,} actions", undo_the_oldest, 20),
            (f"Another campaign's longest wait during a rewind of {REWOUND:,}", longest_wait, 50),
        ):
            for kind, lean in CLIENTS.items():
                turns = [turn(folder, lean, trial) for _ in range(TURNS)]
                seconds, hit = map(statistics.median, zip(*turns, strict=True))
                yield Figure.ratio(f"{name}, against a hit, {kind}", seconds, hit, at_most)
    finally:
        gc.enable()
