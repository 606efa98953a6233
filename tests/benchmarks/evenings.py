"""A campaign of many evenings against the same on its first, in both rule sets.

The sizes are 10, 100 and 1,000 evenings, or those in BENCHMARK_EVENINGS, such as "10 100". Times are
processor time, and the bridge's share is that of its room, without the socket. Linux only.
"""

import asyncio
import cProfile
import json
import os
import pstats
import random
import resource
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from multiprocessing import get_context

from tests.benchmarks.harness import CAMPAIGN, Figure, medians
from tests.core.evenings import (
    HEROES,
    blow,
    first_undo,
    first_wound,
    foe,
    play,
    players_replay,
    whole_log,
    whole_replay,
)
from woundledger import Ledger
from woundledger_bridge.server.long_work import in_thread
from woundledger_bridge.server.messages import Hello
from woundledger_bridge.server.room import Room

SIZES = [int(each) for each in os.environ.get("BENCHMARK_EVENINGS", "10 100 1000").split()]
CALLS = ("status", "log --encounter last", "log --format markdown -n 5")
WHOLE_CALLS = ("log", "replay", "replay --html -", "undo {first_wound} --preview")
WHOLE = {
    "The whole log": whole_log,
    "The whole replay": whole_replay,
    "Previewing the undo of a hero's first wound": first_undo,
}


class Table:
    """A lean client at a copy of the campaign."""

    def __init__(self, stack, db, ruleset, evenings):
        self.ruleset, self.evening, self.chance = ruleset, evenings - 1, random.Random(2)
        self.room = Room(stack.enter_context(Ledger(db, seed=1)).campaign(CAMPAIGN))
        self.sizes = []
        self.room.join(self, Hello(protocol=1, token="", campaign=CAMPAIGN, lean=True))

    def push(self, frame):
        assert b'"ok":false' not in frame[:80], frame
        self.sizes.append(len(frame))

    def send(self, command):
        """The bytes of the first frame that comes back, and the seconds."""
        self.sizes.clear()
        seconds = busy(self.room.receive, self, json.dumps(command).encode())
        return self.sizes[0], seconds

    def hit(self, on_hero):
        pair = self.chance.choice(HEROES), foe(self.evening, 2, self.chance.randrange(8))
        return self.send(blow(self.ruleset, *(pair[::-1] if on_hero else pair), self.chance))

    def preview(self):
        hit = self.room.campaign.version
        return self.send({"type": "amend", "action": hit, "changes": {"damage": 9}, "preview": True})


def busy(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def command_line(call, db):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, program = used(), [sys.executable, "-m", "woundledger_bridge"]
    subprocess.run([*program, *call.split(), "--db", db], check=True, stdout=subprocess.DEVNULL)
    return used() - began


def written(folder, ruleset, evenings, *, untidy=False):
    path = folder / f"{ruleset}-{evenings}{'-untidy' * untidy}.db"
    with Ledger(path, seed=1) as ledger:
        play(ledger.campaign(CAMPAIGN), ruleset, evenings, untidy=untidy)
    return path


def in_bytes(name, size, baseline, at_most):
    return Figure(f"{name}, bytes", size / baseline, at_most, f"{size:,} against {baseline:,}")


def at_the_table(tables):
    """Each measure by the number of evenings, with its target and whether its time has that target too."""
    yield "Connecting", {evenings: [(table.sizes[0], 0)] for evenings, table in tables.items()}, 3, False
    for name, ask, is_timed in (
        ("A hit on a foe", partial(Table.hit, on_hero=False), True),
        ("A hit on a hero", partial(Table.hit, on_hero=True), True),
        ("A preview of editing that", Table.preview, False),
    ):
        rounds = [[ask(table) for table in tables.values()] for _ in range(21)]
        yield name, dict(zip(tables, zip(*rounds, strict=True), strict=True)), 2, is_timed
    for name, command in (
        ("Renaming a foe", lambda table: {"type": "enroll", "combatant": foe(table.evening), "name": "Grik"}),
        *[("`wait 60`", lambda table: {"type": "wait", "seconds": 60})] * (tables[1].ruleset == "gurps"),
    ):
        yield name, {n: [table.send(command(table))] for n, table in tables.items()}, None, False


def middle(values):
    return sorted(values)[len(values) // 2]


def the_latest(folder, ruleset, ledgers):
    with ExitStack() as stack:
        tables = {
            evenings: Table(stack, shutil.copy(db, folder / "scratch"), ruleset, evenings)
            for evenings, db in ledgers.items()
        }
        for name, samples, at_most, is_timed in at_the_table(tables):
            typical = {n: [*map(middle, zip(*own, strict=True))] for n, own in samples.items()}
            for n in SIZES:
                title = f"{name}, {n} evenings"
                yield in_bytes(title, typical[n][0], typical[1][0], at_most)
                if is_timed:
                    yield Figure.ratio(f"{title}, time", typical[n][1], typical[1][1], at_most)
    for call in CALLS:
        seconds = medians(9, **{str(n): partial(command_line, call, db) for n, db in ledgers.items()})
        for n in SIZES:
            yield Figure.ratio(f"`{call}`, {n} evenings", seconds[str(n)], seconds["1"], 1.5)


def opened_and(work, db):
    with Ledger(db, read_only=True) as ledger:
        return asyncio.run(in_thread(partial(busy, work, ledger.campaign(CAMPAIGN))))


def as_typed(call, db):
    with Ledger(db, read_only=True) as ledger:
        wound = first_wound(ledger.campaign(CAMPAIGN))
    return command_line(call.format(first_wound=wound), db)


def mean(run, db, times):
    return sum(run(db) for _ in range(times)) / times


def side_by_side(run, ledgers):
    """The seconds of one run, by the number of evenings.

    The sizes run at once, the short ones again and again, on fewer cores than there are sizes.
    So all meet the same noise.
    """
    cores = 0, sorted(os.sched_getaffinity(0))[: max(len(ledgers) - 1, 1)]
    with ProcessPoolExecutor(len(ledgers), get_context("spawn"), os.sched_setaffinity, cores) as pool:
        runs = {n: pool.submit(mean, run, db, max(ledgers) // n) for n, db in ledgers.items()}
    return {n: each.result() for n, each in runs.items()}


def calls_an_evening(work, db, evenings):
    profile = cProfile.Profile()
    with Ledger(db, read_only=True) as ledger:
        profile.runcall(work, ledger.campaign(CAMPAIGN))
    return pstats.Stats(profile).total_calls / evenings


def whole_commands(ledgers):
    """What the GM waits for. It may be as many times as long as the campaign is."""
    for call in WHOLE_CALLS:
        seconds = side_by_side(partial(as_typed, call), ledgers)
        for fewer, n in pairwise(ledgers):
            yield Figure.ratio(
                f"`{call}`, {n} evenings against {fewer}", seconds[n], seconds[fewer], n / fewer
            )


def whole_work(ledgers, works):
    """Without starting up and printing, for each evening: 1x is growth in step with the campaign."""
    for name, work in works.items():
        seconds = side_by_side(partial(opened_and, work), ledgers)
        with ProcessPoolExecutor(len(ledgers), get_context("spawn")) as pool:
            calls = {n: pool.submit(calls_an_evening, work, db, n) for n, db in ledgers.items()}
        for fewer, n in pairwise(ledgers):
            title = f"{name}, an evening of {n} against {fewer}"
            many, few = calls[n].result(), calls[fewer].result()
            yield Figure(f"{title}, calls", many / few, 1, f"{many:,.0f} against {few:,.0f}")
            yield Figure.ratio(f"{title}, time", seconds[n] / n, seconds[fewer] / fewer, 1)


def measure(folder):
    for ruleset in ("dnd4e", "gurps"):
        ledgers = {evenings: written(folder, ruleset, evenings) for evenings in SIZES}
        untidy = {evenings: written(folder, ruleset, evenings, untidy=True) for evenings in SIZES[:2]}
        for title, figures in (
            (ruleset, the_latest(folder, ruleset, {1: written(folder, ruleset, 1)} | ledgers)),
            (ruleset, whole_commands(ledgers)),
            (ruleset, whole_work(ledgers, WHOLE)),
            (f"{ruleset}, untidy", whole_commands(untidy)),
            (f"{ruleset}, untidy", whole_work(untidy, WHOLE | {"The players' replay": players_replay})),
        ):
            for figure in figures:
                figure.name = f"{title}: {figure.name}"
                yield figure
