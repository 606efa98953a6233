"""The manual's third rule set, as if its package were installed."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "brawl"


def install(folder):
    """Into a folder for the import path, with the entry points that its `pyproject.toml` declares."""
    shutil.copytree(EXAMPLE / "brawl", folder / "brawl")
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    (info := folder / "brawl-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: brawl\nVersion: 1.0\n")
    lines = [
        line
        for group, points in project["entry-points"].items()
        for line in (f"[{group}]", *(f"{name} = {value}" for name, value in points.items()))
    ]
    (info / "entry_points.txt").write_text("\n".join(lines))
    return folder


def call(words, db, site=None):
    """In a process of its own, since a process looks for rule sets only once."""
    path = os.pathsep.join(filter(None, (site and str(site), os.environ.get("PYTHONPATH"))))
    return subprocess.run(
        [sys.executable, "-m", "woundledger_bridge", *shlex.split(words)],
        env=os.environ | {"PYTHONPATH": path, "WOUNDLEDGER_DB": str(db), "XDG_DATA_HOME": str(db.parent)},
        cwd=db.parent,
        capture_output=True,
        text=True,
    )
