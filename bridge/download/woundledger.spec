# PyInstaller's recipe. build.py runs it, in an environment where Wound Ledger is installed.

import sys
from importlib.metadata import entry_points

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# Subcommands and rule sets are imported by name, so PyInstaller would not find them by itself.
rule_sets = entry_points(group="woundledger.rule_sets")
packages = {"woundledger", "woundledger_bridge", *(each.module.partition(".")[0] for each in rule_sets)}
# The metadata hold our version, the entry points, and the licence of every library.
projects = {"woundledger", *(each.dist.name for each in rule_sets)}

found = Analysis(
    ["start.py"],
    hiddenimports=[module for package in packages for module in collect_submodules(package)],
    datas=[
        *(file for package in packages for file in collect_data_files(package)),
        *(folder for project in projects for folder in copy_metadata(project, recursive=True)),
    ],
    excludes=["PIL", "readline", "setuptools", "tkinter"],  # Unused, and readline would bring the GPL along.
)
program = [PYZ(found.pure), found.scripts]
options = {"name": "WoundLedger", "console": False, "upx": False}

if sys.platform == "darwin":
    BUNDLE(
        COLLECT(EXE(*program, exclude_binaries=True, **options), found.binaries, found.datas, name="folder"),
        name="WoundLedger.app",
        icon="icon.png",
        info_plist={"LSUIElement": True},  # It has no window, so it stays out of the Dock.
    )
else:
    EXE(*program, found.binaries, found.datas, icon="icon.png" if sys.platform == "win32" else None, **options)
