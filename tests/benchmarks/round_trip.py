"""From sending a hit, or an undo, to its pushed update: over loopback, with the commit on disk."""

import random
import sys
from contextlib import ExitStack

from tests.benchmarks.client import CLIENTS, client
from tests.benchmarks.harness import Figure, bridge, free_port, medians, play, scratch_copy, serving

ROUNDS = 1500


class Table:
    def __init__(self, stack, db, lean):
        url, _ = stack.enter_context(bridge(db))
        self.client = stack.enter_context(client(url))
        self.client.hello(lean=lean)
        self.commands = play(random.Random(2), "timed")
        self.played = []

    def hit(self):
        while True:
            self.played.append(command := next(self.commands))
            seconds, _ = self.client.change(command)
            if command["type"] == "hit":
                return seconds

    def undo(self):
        """Of the newest hit that is at least 100 actions back."""
        hit = next(command for command in self.played[-101::-1] if command["type"] == "hit")
        self.hit()
        return self.client.change({"type": "undo", "action": hit["id"]})[0]


def measure(folder):
    for kind, lean in CLIENTS.items():
        for figure in measure_with(folder, lean):
            figure.name += f", {kind}"
            yield figure


def measure_with(folder, lean):
    ledgers = [scratch_copy(folder, actions) for actions in (1_000, 100_000)]
    with ExitStack() as stack:
        port = free_port()
        call = [
            sys.executable,
            "-m",
            "tests.benchmarks.bare_server",
            folder / "scratch" / f"bare-{lean}.db",
            str(port),
        ]
        stack.enter_context(serving(call, port))
        bare, frames = stack.enter_context(client(f"ws://127.0.0.1:{port}/")), play(random.Random(2))
        short, long = (Table(stack, db, lean) for db in ledgers)
        hits = medians(ROUNDS, bare=lambda: bare.echo(next(frames)), short=short.hit, long=long.hit)
        undos = medians(ROUNDS // 3, short=short.undo, short_hit=short.hit, long=long.undo, long_hit=long.hit)
    yield Figure.ratio("Hit against a bare commit", hits["short"], hits["bare"], 1.8)
    yield Figure.ratio("Hit at 100,000 actions against 1,000", hits["long"], hits["short"], 1.25)
    yield Figure.ratio("Undo 100 back against a hit, at 1,000", undos["short"], undos["short_hit"], 3)
    yield Figure.ratio("Undo 100 back against a hit, at 100,000", undos["long"], undos["long_hit"], 3)
