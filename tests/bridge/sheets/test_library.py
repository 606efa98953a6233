"""Sheets that other people wrote. docs/testing.md says how to provide them."""

import os
from pathlib import Path

import pytest

from woundledger import Ledger
from woundledger_bridge.sheets import read_sheet

VARIABLE = "WOUNDLEDGER_SHEETS"


@pytest.mark.skipif(not os.environ.get(VARIABLE), reason=f"{VARIABLE} names no folder of GCS sheets.")
def test_every_sheet_enrols_and_takes_a_hit_and_nearly_all_are_read_whole():
    files, partly_read = sorted(Path(os.environ[VARIABLE]).rglob("*.gcs")), []
    with Ledger(":memory:") as ledger:
        campaign = ledger.campaign("library")
        campaign.send({"type": "start", "ruleset": "gurps"})
        for number, file in enumerate(files):
            name, stats = read_sheet(file)
            for command in (
                {"type": "enroll", "combatant": f"c{number}", "name": name, "stats": stats},
                {"type": "hit", "target": f"c{number}", "damage": 9, "damage_type": "cut"},
                {"type": "stats", "stats": stats},
            ):
                reply = campaign.send(command)
                assert reply.ok, (file, reply)
            if any("left out" in warning for warning in reply.result["warnings"]):
                partly_read.append(file.name)
    print(f"{len(files) - len(partly_read)} of {len(files)} read whole. Not: {partly_read}")
    assert len(partly_read) < len(files) / 100
