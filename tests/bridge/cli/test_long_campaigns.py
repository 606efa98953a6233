"""What the command line costs on a campaign of many evenings, counted in function calls."""

import cProfile
import pstats
from functools import cache

import pytest

from tests.core.evenings import play
from woundledger import Ledger
from woundledger.store import stored_journal
from woundledger.views.replay import compile as compiling


@pytest.fixture(scope="module")
def ledger_after(tmp_path_factory):
    @cache
    def written(ruleset, evenings):
        path = tmp_path_factory.mktemp("evenings") / "ledger.db"
        with pytest.MonkeyPatch.context() as patched, Ledger(path, seed=1) as ledger:
            play(ledger.campaign("default"), ruleset, evenings)
            patched.setattr(stored_journal, "SAVE_EVERY", 1)  # All are to end on a snapshot.
        return path

    return written


@pytest.fixture
def cost(cli, ledger_after):
    def calls(call, ruleset, evenings):
        call, profile = f"{call} --db {ledger_after(ruleset, evenings)}", cProfile.Profile()
        cli(call)  # The first run imports.
        assert profile.runcall(cli, call).out
        return pstats.Stats(profile).total_calls

    return calls


@pytest.mark.parametrize("call", ["status", "log --encounter last", "log --format markdown -n 5"])
@pytest.mark.parametrize("ruleset", ["dnd4e", "gurps"])
def test_the_latest_costs_little_more_after_three_times_the_evenings(cost, ruleset, call):
    assert cost(call, ruleset, 9) < 1.5 * cost(call, ruleset, 3)


def test_the_whole_recap_grows_no_faster_than_the_campaign(cost):
    assert cost("log --format markdown", "dnd4e", 9) < 3.1 * cost("log --format markdown", "dnd4e", 3)


@pytest.mark.parametrize("options", ["-n 5", "-n 60 --for players", "--text nothing-like-it"])
def test_a_recap_of_the_latest_is_as_if_made_from_the_whole(cli, ledger_after, options, monkeypatch):
    call = f"log --format markdown {options} --db {ledger_after('dnd4e', 3)}"
    short, whole_campaign = cli(call).out, compiling.whole_campaign
    monkeypatch.setattr(compiling, "whole_campaign", lambda journal, since: whole_campaign(journal))
    assert short == cli(call).out
