"""docs/protocol.md says what the bridge does."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import astuple

from tests.bridge.server.harness import LEG_HIT, TOKEN
from woundledger.engine.commands import LARGEST_BATCH, LARGEST_PAGE
from woundledger.engine.parse import DEEPEST_NESTING, command_types
from woundledger.rules.catalog import rule_sets
from woundledger.rules.values import LARGEST
from woundledger_bridge.server.limits import Limits
from woundledger_bridge.server.messages import Follow, GetReplay

PAGE = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
TOLD_ONCE = {"id", "by", "happened", "secret", "observed", "reason", "preview", "expect", "whole"}
TOLD_ONCE |= {"before", "map"}


def shown_of(actual, example):
    """The part of a frame that an example shows."""
    if example == "...":
        return example
    if isinstance(example, dict) and isinstance(actual, dict) and example:
        return {name: shown_of(actual[name], value) for name, value in example.items() if name in actual}
    if isinstance(example, list) and isinstance(actual, list) and len(example) == len(actual):
        return list(map(shown_of, actual, example))
    return actual


def test_the_examples_happen_as_shown(bridge):
    lines = re.findall(r"^([<>]) (.*)$", PAGE, re.MULTILINE)
    assert len(lines) > 20
    script = bridge.join()
    receive = script.reply  # Until the page comes to the websocket, it shows no updates.
    for direction, frame in lines:
        if '"type": "hello"' in frame:
            script = bridge.connect()
            receive = script.receive
        if direction == ">":
            script.send(frame.replace('"token": "..."', f'"token": "{TOKEN}"'))
        else:
            assert shown_of(receive(), example := json.loads(frame)) == example


def test_the_example_client_works(bridge, gm):
    gm.do(LEG_HIT)
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    printed = subprocess.check_output(
        [sys.executable, "-c", code, f"{bridge.url}#{TOKEN}", "keep"], text=True
    )
    assert printed.splitlines() == ["aust | 32 | speed -2, now 4", "mira | 48"]


@pytest.mark.parametrize("ruleset", rule_sets())
def test_every_command_is_listed_with_every_field(ruleset):
    for kind, shape in (
        command_types(rule_sets()[ruleset]) | {"replay": GetReplay, "follow": Follow}
    ).items():
        rows = " ".join(re.findall(rf"^\| `{kind}` \|.*", PAGE, re.MULTILINE))
        assert {kind, *shape.__struct_encode_fields__} - TOLD_ONCE <= set(re.findall(r"`(\w+)\??`", rows))


def test_the_stated_limits_are_those_in_force():
    room = PAGE.partition("## Limits")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\| (\d[\d,]*)", room)]
    in_force = [256, 1000, LARGEST, DEEPEST_NESTING, LARGEST_BATCH, LARGEST_PAGE, *astuple(Limits())]
    assert stated == in_force
