"""Builds Wound Ledger as one download that needs no Python, for the system that this runs on."""

import argparse
import os
import platform
import subprocess
import sys
import tarfile
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

RECIPE = Path(__file__).resolve().with_name("woundledger.spec")
CHECKOUT = RECIPE.parents[2]


def build(scratch: Path, dist: Path, packages: list[str]) -> Path:
    # In a fresh environment, so that the download holds what a wheel installs and nothing else.
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", f"{CHECKOUT}[download]", *packages], check=True
    )
    folders = [f"--workpath={scratch / 'work'}", f"--distpath={scratch / 'built'}"]
    subprocess.run([python, "-P", "-m", "PyInstaller", "--log-level=WARN", *folders, RECIPE], check=True)

    dist.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        download = dist / "WoundLedger.exe"
        download.write_bytes((scratch / "built" / download.name).read_bytes())
    else:
        # A browser saves a bare file without the permission to run it. An archive keeps that.
        system, name = ("macos", "WoundLedger.app") if sys.platform == "darwin" else ("linux", "WoundLedger")
        download = dist / f"WoundLedger-{system}-{platform.machine()}.tar.gz"
        with tarfile.open(download, "w:gz") as archive:
            archive.add(scratch / "built" / name, name)
    return download


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "package", nargs="*", help="a further rule set to include, in any form that pip takes"
    )
    parser.add_argument(
        "--into", type=Path, default=CHECKOUT / "dist", metavar="FOLDER", help="default: dist"
    )
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        print(f"Built {build(Path(folder), asked.into, asked.package)}")
