import re
from pathlib import Path

from woundledger_bridge.cli.app import PANELS

MANUAL = (Path(__file__).parents[3] / "docs/command-line.md").read_text(encoding="utf-8")


def test_every_example_prints_what_the_manual_shows(cli):
    sessions = "".join(re.findall(r"```console\n(.*?)```", MANUAL, re.DOTALL))
    examples = [example.partition("\n") for example in sessions.split("$ woundledger ")[1:]]
    assert examples
    for words, _, shown in examples:
        called = cli(words)
        # A preview's code differs from one campaign to the next.
        assert re.sub(r"--expect \w+", "--expect CODE", called.out + called.err) == shown, words


def test_every_subcommand_is_listed():
    names = [name for modules in PANELS.values() for names in modules.values() for name in names]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []
