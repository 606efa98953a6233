"""What the benchmarks share: a figure with its target, a long campaign, and a running bridge."""

import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from woundledger import Ledger

TOKEN = "benchmark-token-benchmark-token"
CAMPAIGN = "benchmark"
TWELVE = [f"combatant-{number}" for number in range(12)]
STATS = {
    "max_hp": 600,  # So that nobody dies: surges are wasted on the dead, whose wounds would only pile up.
    "surge_value": 15,
    "speed": 6,
    "initiative": 5,
    "fortitude": 17,
    "reflex": 16,
    "will": 15,
    "melee_attack": 9,
    "other_attack": 7,
    "damage": 6,
    "athletics": 7,
    "endurance": 6,
    "acrobatics": 6,
    "stealth": 5,
    "arcana": 4,
    "history": 4,
    "religion": 4,
    "dungeoneering": 3,
    "heal": 3,
    "insight": 3,
    "nature": 3,
    "perception": 8,
}


@dataclass
class Figure:
    name: str
    value: float
    at_most: float | None
    """None for a figure that is only reported."""
    detail: str = ""
    unit: str = "x"

    @classmethod
    def ratio(cls, name, seconds, baseline, at_most):
        return cls(
            name, seconds / baseline, at_most, f"{seconds * 1000:,.2f} ms against {baseline * 1000:,.2f} ms"
        )


def opening():
    """All twelve are foes, who pick by themselves, so that no choice is left open for 100,000 actions."""
    yield {"type": "start", "ruleset": "dnd4e", "options": {"foes_pick": True}}
    for combatant in TWELVE:
        yield {"type": "enroll", "combatant": combatant, "side": "foe", "stats": STATS}


def blows(chance, prefix):
    for number in count():
        yield {
            "type": "hit",
            "id": f"{prefix}-{number:016}",
            "attacker": chance.choice(TWELVE),
            "target": chance.choice(TWELVE),
            "damage": chance.randint(1, 12),
            "critical": chance.random() < 0.05,
        }


def play(chance, prefix="play"):
    """Endless play that stays like a real fight: with enough surges that wounds come and go."""
    for blow in blows(chance, prefix):
        yield blow
        if chance.random() < 0.6:
            yield {"type": "surge", "id": f"{blow['id']}-surge", "target": blow["target"]}


def days(chance):
    """The same play, with a night after every 200 actions in which everyone rests and is treated."""
    actions = play(chance)
    while True:
        yield from islice(actions, 200)
        yield from ({"type": "rest", "target": each} for each in TWELVE)
        yield from ({"type": "treat", "target": each} for each in TWELVE)


def long_campaign(path, actions, script=play):
    """Write a 4e campaign of this many actions among twelve combatants, unless it is there already."""
    with Ledger(path, seed=1) as ledger:
        campaign = ledger.campaign(CAMPAIGN)
        if campaign.version == 0:
            for command in opening():
                assert campaign.send(command).ok
            commands, last = script(random.Random(1)), campaign.version + actions
            while campaign.version < last:
                error = campaign.send(next(commands)).error
                assert not error or error.code == "nothing_to_do", error  # The unhurt cannot be treated.
    return path


def scratch_copy(folder, actions, script=play):
    """A long campaign that may be written to."""
    original = long_campaign(
        folder / f"{actions}{'' if script is play else script.__name__}.db", actions, script
    )
    copy = Path(shutil.copy(original, tempfile.mkdtemp(dir=folder / "scratch")))
    with copy.open("r+b") as file:
        os.fsync(file.fileno())  # Or the bridge would pay for writing it out.
    return copy


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(call, port, environment=None):
    """Run a server until the block ends. Gives its process, once /health answers."""
    process = subprocess.Popen(call, env=os.environ | (environment or {}), stdout=subprocess.DEVNULL)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            try:
                direct.open(f"http://127.0.0.1:{port}/health").close()
                break
            except OSError:
                time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def bridge(db):
    """A real `woundledger serve`. Gives its address and its process."""
    port = free_port()
    call = [sys.executable, "-m", "woundledger_bridge", "serve", "--db", str(db), "--port", str(port)]
    call.append("--no-backups")  # One would run beside the first minute of every measurement.
    with serving(call, port, {"WOUNDLEDGER_TOKEN": TOKEN}) as process:
        yield f"ws://127.0.0.1:{port}/", process


def medians(rounds, **contenders):
    """The median seconds that each function reports, taking turns so that all meet the same noise."""
    seconds = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            seconds[name].append(contender())
    return {name: statistics.median(own) for name, own in seconds.items()}


def timed(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began
