"""The bridge's peak memory, and how it and the time grow with ten times the actions. Linux only."""

import random
import re
import statistics
from itertools import islice
from pathlib import Path

from tests.benchmarks.client import client
from tests.benchmarks.harness import Figure, bridge, play, scratch_copy, timed


def serve(db):
    """Open the campaign, play on, and undo its first surge.

    Nobody rests, so a spent surge lasts to the end, and the undo reworks a twelfth of all actions.
    """
    surge = next(each["id"] for each in play(random.Random(1)) if each["type"] == "surge")
    with bridge(db) as (url, process), client(url) as gm:

        def peak():
            return (
                int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1000
            )

        opening = timed(gm.hello)
        actions = statistics.median(
            gm.change(each)[0] for each in islice(play(random.Random(2), "more"), 5000)
        )
        playing = peak()
        undo, _ = gm.change({"type": "undo", "action": surge})
        return {"opening": opening, "action": actions, "playing": playing, "undo": undo, "peak": peak()}


def measure(folder):
    long, longer = (serve(scratch_copy(folder, actions)) for actions in (100_000, 1_000_000))
    detail = f"{long['playing']:.0f} MB before undoing the campaign's first surge"
    yield Figure("Peak memory at 100,000 actions", long["peak"], 250, detail, unit=" MB")
    yield Figure(
        "Peak memory at ten times that", longer["peak"] / long["peak"], 10, f"{longer['peak']:.0f} MB"
    )
    for what, name in (("opening", "Opening"), ("action", "An action"), ("undo", "Undoing the first surge")):
        yield Figure.ratio(f"{name} at ten times the actions", longer[what], long[what], 10)
