import os
import re
from pathlib import Path

import pytest

from woundledger_bridge.cli.app import PANELS

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "command-line.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["command-line.md", "tables.md"])
def test_every_example_prints_what_the_manual_shows(cli, page):
    text = (DOCS / page).read_text(encoding="utf-8")
    sessions = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL))
    examples = [example.partition("\n") for example in sessions.split("$ woundledger ")[1:]]
    assert examples
    for words, _, shown in examples:
        called = cli(words)
        # A chart is padded with spaces and ends in an empty line, neither of which a page can show.
        printed = re.sub(r" +$", "", called.out + called.err, flags=re.MULTILINE)
        assert printed.rstrip() == shown.rstrip(), words


def test_every_subcommand_is_listed():
    names = [name for modules in PANELS.values() for names in modules.values() for name in names]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []


@pytest.mark.parametrize("section", ["D&D 4e", "GURPS"])
def test_the_figures_on_harshness_are_what_their_commands_give(cli, section, monkeypatch):
    monkeypatch.setattr(os, "nice", lambda by: None)
    page = (DOCS / "too-harsh.md").read_text(encoding="utf-8")
    text = page.split(f"## {section}\n")[1].split("\n## ")[0]
    given = {}
    for words in re.findall(r"^woundledger (.*)", text, re.MULTILINE):
        for creature in cli(f"{words} --json").json["trials"]["creatures"]:
            for each in creature["measures"]:
                did, would = (
                    f"{each[r]['value']:{'.0%' if each['is_chance'] else '.1f'}}" for r in ("did", "would")
                )
                given.setdefault((creature["name"], each["name"]), [did]).append(would)
    _, *rows = (line.split(" | ") for line in re.findall(r"^\| (.*) \|$", text, re.MULTILINE))
    assert len(rows) >= 10
    assert [row[2:] for row in rows] == [given[row[0], row[1]] for row in rows]
