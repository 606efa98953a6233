"""Worked fights. Each line has a command, and may say what its reply or the state must then hold."""

import json
from pathlib import Path

import pytest

from tests.core.game import plain

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
WHOLE = ("penalties", "modifiers")


def holds(expected, actual, whole=False):
    """An object may have more fields than expected, and a list may be in any order."""
    if isinstance(expected, dict) and not whole:
        return all(
            key in actual and holds(value, actual[key], key in WHOLE) for key, value in expected.items()
        )
    if isinstance(expected, list):
        return len(expected) == len(actual) and all(any(holds(e, a) for a in actual) for e in expected)
    return expected == actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_worked_fight(blank, case):
    for step in map(json.loads, case.read_text().splitlines()):
        reply = plain(blank.campaign.send(step["send"]))
        assert reply["ok"] != step.get("refused", False), (step, reply)
        assert holds(step.get("result", {}), reply.get("result", {})), (step, reply)
        assert holds(step.get("state", {}), blank.state()), (step, blank.state())
