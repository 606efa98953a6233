"""Run the benchmarks: `python -m tests.benchmarks [NAME...]`. Every ratio is measured within the run."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "round_trip",
    "opening",
    "memory",
    "many_tables",
    "startup",
    "replay",
    "tokens",
    "ledger_window",
)


def main(names):
    if unknown := set(names).difference(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        for name in names or BENCHMARKS:
            for figure in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
                verdict = ""
                if figure.at_most is not None:
                    met = "met" if figure.value <= figure.at_most else "MISSED"
                    verdict = f", at most {figure.at_most:g}{figure.unit}: {met}"
                print(
                    f"{figure.name}: {figure.value:.2f}{figure.unit}{verdict} ({figure.detail})", flush=True
                )


main(sys.argv[1:])
