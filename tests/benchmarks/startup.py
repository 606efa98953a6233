"""`woundledger status` on a small campaign, against importing what it depends on."""

import compileall
import subprocess
import sys
from functools import partial

import woundledger
import woundledger_bridge
from tests.benchmarks.harness import Figure, long_campaign, medians, timed

DEPENDENCIES = "import eventsourcing.popo, sqlite3, msgspec, platformdirs, rich.console, rich.table, typer"
# Typer imports a good part of what it needs only when it first reads an option.
DEPENDENCIES += "; typer.run(lambda option=typer.Option(0): None)"


def measure(folder):
    for package in (woundledger, woundledger_bridge):
        compileall.compile_dir(package.__path__[0], quiet=1)  # As pip does, and did for the dependencies.
    db = long_campaign(folder / "100.db", 100)
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    seconds = medians(
        21,
        imports=lambda: timed(run, [sys.executable, "-c", DEPENDENCIES]),
        status=lambda: timed(run, [sys.executable, "-m", "woundledger_bridge", "status", "--db", db]),
    )
    yield Figure.ratio("`woundledger status` against its imports", seconds["status"], seconds["imports"], 2)
