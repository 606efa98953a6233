"""A rule set from another package plays with no change to Wound Ledger."""

import json
import re

import pytest

from tests.installed_rule_set import EXAMPLE, call, install

ROOT = EXAMPLE.parents[2]


@pytest.fixture
def site(tmp_path):
    return install(tmp_path / "site")


def test_the_manuals_session_plays_through_an_undo_and_a_replay(db, site):
    page = (ROOT / "docs" / "contributing.md").read_text("utf-8")
    [session] = re.findall(r"```console\n(.*?)```", page, re.DOTALL)
    for step in session.split("$ woundledger ")[1:]:
        words, _, printed = step.partition("\n")
        called = call(words, db, site)
        assert (called.returncode, called.stderr, called.stdout) == (0, "", printed), words

    bo = json.loads(call("status --json", db, site).stdout)["combatants"]["bo"]
    assert (bo["figure"], bo["marks"]) == ("snowman", {"middle": "hurt"})
    assert "snowman" in (db.parent / "brawl.html").read_text("utf-8")
    assert "is sound" in call("verify", db, site).stdout
    assert "middle = [3, 6]" in call("rules export", db, site).stdout
    assert json.loads(call("odds grit=1 --force 2 --json", db, site).stdout) == {
        "locations": {"top": "1/3", "middle": "2/3"},
        "wound": "1",
    }
    assert "The rule set 'brawl' is not installed" in call("status", db).stderr


def test_a_rule_set_that_cannot_be_loaded_is_named(db, site):
    (site / "brawl" / "figures.toml").unlink()
    called = call("start dnd4e", db, site)
    assert (called.returncode, called.stderr.count("\n")) == (1, 1)
    assert "Cannot load the rule set brawl:Brawl" in called.stderr


def test_it_is_short_and_the_product_does_not_know_it():
    files = [*EXAMPLE.glob("*.toml"), *EXAMPLE.glob("brawl/*.py"), *EXAMPLE.glob("brawl/*.toml")]
    assert sum(len(each.read_text("utf-8").splitlines()) for each in files) < 150
    for folder in ("core", "bridge", "foundry-module/scripts"):
        sources = [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.mjs")]
        assert [each for each in sources if "brawl" in each.read_text("utf-8")] == []
