"""An untidy campaign costs no more for each evening as it grows, counted in calls and in reads."""

import cProfile
import pstats
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings

from tests.core.evenings import first_wound, play, players_replay, whole_log
from tests.core.fights import COMBATANTS, SEEDED, fights
from woundledger import Ledger
from woundledger.engine.journal import Journal
from woundledger.store import stream
from woundledger.store.codec import Sealed
from woundledger.views.names import known_as


@pytest.fixture(scope="module")
def campaign_after(new_campaign):
    return cache(lambda evenings: play(new_campaign(), "dnd4e", evenings, untidy=True))


@pytest.mark.parametrize("work", [whole_log, players_replay])
def test_hidden_foes_and_corrections_do_not_make_each_evening_dearer(campaign_after, work):
    def calls_an_evening(evenings):
        profile = cProfile.Profile()
        profile.runcall(work, campaign_after(evenings))
        return pstats.Stats(profile).total_calls / evenings

    assert calls_an_evening(6) < 1.1 * calls_an_evening(2)


def test_an_undo_reads_no_entry_twice_and_lets_them_go_afterwards(monkeypatch):
    monkeypatch.setattr(stream, "REMEMBERED", 10)
    reads, entry = Counter(), Sealed.entry
    with Ledger(":memory:", seed=1) as ledger:
        campaign = play(ledger.campaign("default"), "gurps", 2)
        first = first_wound(campaign)
        monkeypatch.setattr(Sealed, "entry", lambda sealed: reads.update([sealed.number]) or entry(sealed))
        for times in (1, 2):
            assert campaign.send({"type": "undo", "action": first, "preview": True}, lean=True).ok
            assert max(reads.values()) == times


@settings(SEEDED, max_examples=15)
@given(fights())
def test_hidden_foes_are_numbered_as_by_one_who_has_just_opened_the_ledger(new_campaign, fight):
    campaign = new_campaign()
    journal = campaign.journal
    for command in fight.commands(campaign):
        if command["type"] == "enroll" and command["combatant"] not in journal.index.enrolments:
            command |= {"side": "foe", "alias": None, "secret": True}
        campaign.send(command)
        opened = Journal(journal.rule_sets, journal.entry, journal.index)
        for each in COMBATANTS.keys() & journal.index.enrolments:
            assert known_as(journal, each) == known_as(opened, each)
