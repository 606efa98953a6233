"""Run the benchmarks: `python -m tests.benchmarks [NAME...]`. Every ratio is measured within the run.

Writing the long campaigns takes most of the time. To keep them, name a folder in BENCHMARK_FOLDER.
"""

import os
import platform
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "round_trip",
    "corrections",
    "opening",
    "memory",
    "many_tables",
    "startup",
    "evenings",
    "replay",
    "trials",
    "tokens",
    "ledger_window",
)


def main(names):
    if unknown := set(names).difference(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(os.environ.get("BENCHMARK_FOLDER", temporary))
        for name in names or BENCHMARKS:
            (folder / "scratch").mkdir(parents=True, exist_ok=True)
            for figure in import_module(f"tests.benchmarks.{name}").measure(folder):
                verdict = ""
                if figure.at_most is not None:
                    met = "met" if figure.value <= figure.at_most else "MISSED"
                    verdict = f", at most {figure.at_most:g}{figure.unit}: {met}"
                print(
                    f"{figure.name}: {figure.value:.2f}{figure.unit}{verdict} ({figure.detail})", flush=True
                )
            shutil.rmtree(folder / "scratch")


if __name__ == "__main__":
    main(sys.argv[1:])
