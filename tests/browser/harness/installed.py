"""Finds the real game systems that the tests are to run on, in place of the imitations."""

import json
import os
from pathlib import Path

VARIABLE = "WOUNDLEDGER_SYSTEMS"


def system_folders():
    """The folders named by the variable, each laid out as Foundry's `Data/systems` is."""
    return [Path(folder) for folder in os.environ.get(VARIABLE, "").split(os.pathsep) if folder]


def manifest_of(system_folder):
    return json.loads((system_folder / "system.json").read_bytes())


def find_system(system, generation):
    """The folder of a release of that system which runs on that generation of Foundry, if there is one."""
    for folder in system_folders():
        if (folder / system).is_dir():
            runs_on = manifest_of(folder / system)["compatibility"]
            low, high = (
                int(str(runs_on.get(end, generation)).split(".")[0]) for end in ("minimum", "maximum")
            )
            if low <= generation <= high:
                return folder / system
    return None
