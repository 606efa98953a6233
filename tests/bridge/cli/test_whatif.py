import os
import re
from pathlib import Path

import pytest
from rich.console import Console

from tests.bridge.test_table_files import EVEN_LEGS


@pytest.fixture(autouse=True)
def _same_priority(monkeypatch):
    monkeypatch.setattr(os, "nice", lambda by: None)


@pytest.fixture
def fought(dnd4e):
    dnd4e("begin Ford")
    dnd4e("hit aust --by corvac -d 3 --roll location=7 --roll save=1 --pick speed")
    dnd4e("end")
    return dnd4e


def test_it_shows_both_endings_and_where_they_part_and_records_nothing(fought, db):
    before = db.read_bytes()
    shown = " ".join(fought("whatif -o wounds_on=BLOODIED --encounter 1 --trials 20").out.split())
    assert "Aust 29 hit points; speed -1, now 5 29 hit points; no wounds" in shown
    assert "They first part at #6: Corvac hits Aust" in shown
    assert re.search(r"Wounded at day's end [\d.]+% \([\d.-]+\) 0.0% \(0.0-16.1\) -[\d.]+ ±", shown)
    assert "taken as they were" in shown
    assert "at random" in shown
    assert db.read_bytes() == before


def test_json_has_the_state_and_a_seed_gives_the_same_trials(fought):
    assert fought("whatif --json").json["state"] == fought("status --json").json
    assert fought("whatif --json --tables", EVEN_LEGS).json["state"]["pending"][0]["location"] == "right_arm"
    first, again, other = (fought(f"whatif --json --trials 30 --seed {n}").json["trials"] for n in (1, 1, 2))
    assert first["creatures"] == again["creatures"] != other["creatures"]


def test_without_a_campaign_it_plays_the_day_of_each_rule_set_that_fits(cli, db):
    assert list(cli("whatif --trials 2 --json").json) == ["dnd4e", "gurps"]
    assert cli("whatif --trials 2 --json -o recovery=yes").json["ruleset"] == "gurps"
    assert cli("whatif --trials 2 --json --tables", EVEN_LEGS).json["ruleset"] == "dnd4e"
    assert cli("whatif -o wound_on=any").refusal == "No option 'wound_on'. Did you mean 'wounds_on'?"
    assert "dnd4e has wounds_on" in cli("whatif -o wounds_on=any -o recovery=yes").refusal
    assert "No campaign has started in typo.db" in cli("whatif --trials 2 --db typo.db --html day.html").out
    assert "no ledger" in cli("whatif --encounter last").refusal
    assert not db.exists()


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("-o wounds_on=often", 1, "choose from any"),
        ("-o recovery=yes", 1, "recovery"),
        ("--encounter Bridge", 1, "No encounter 'Bridge'"),
        ("--trials 0", 2, "--trials"),
        ("--html ledger.db", 1, "is not a page"),
    ],
)
def test_what_makes_no_sense_is_refused_in_a_line(fought, words, status, said):
    called = fought(f"whatif {words}")
    assert (called.status, called.out, called.err.count("\n"), said in called.err) == (status, "", 1, True)


def test_names_stay_text_and_the_page_stands_alone(fought):
    fought("enroll aust --name", "<img src=x>[red]\x1b")
    assert "<img src=x>[red]\\x1b" in fought("whatif -o wounds_on=critical --trials 5").out
    assert fought("whatif -o wounds_on=critical --trials 5 --html page.html").status == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<h4>&lt;img src=x&gt;" in page
    assert not re.search(r"<img|<script|<link|https?:|url\(", page)


def test_trials_show_their_progress_on_a_terminal(fought, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("woundledger_bridge.cli.progress.console", lambda stderr: Console(stderr=stderr))
    assert "60/60" in fought("whatif --trials 60").err
