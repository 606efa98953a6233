"""`woundledger status` on a small campaign, against importing what it depends on."""

import subprocess
import sys
from functools import partial

from tests.benchmarks.harness import Figure, long_campaign, medians, timed

DEPENDENCIES = "import eventsourcing.sqlite, msgspec, platformdirs, rich.console, rich.table, typer"


def measure(folder):
    db = long_campaign(folder / "100.db", 100)
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    seconds = medians(
        21,
        imports=lambda: timed(run, [sys.executable, "-c", DEPENDENCIES]),
        status=lambda: timed(run, [sys.executable, "-m", "woundledger_bridge", "status", "--db", db]),
    )
    yield Figure.ratio("`woundledger status` against its imports", seconds["status"], seconds["imports"], 2)
