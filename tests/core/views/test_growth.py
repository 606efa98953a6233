"""An untidy campaign costs no more for each evening as it grows, counted in calls and in reads."""

import cProfile
import pstats
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings

from tests.core.evenings import HEROES, first_wound, play, players_replay, whole_log
from tests.core.fights import COMBATANTS, SEEDED, fights
from woundledger import Ledger
from woundledger.engine import checkpoints, memo, timeline
from woundledger.engine.index import end_of
from woundledger.engine.journal import Journal
from woundledger.store import stream
from woundledger.store.codec import Sealed
from woundledger.toolkit import ReplayRequest, compile_replay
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


def just_opened(journal):
    return Journal(journal.rule_sets, journal.entry, journal.index)


def test_a_replay_folds_each_action_once_although_it_passes_each_fight_twice(new_campaign, monkeypatch):
    monkeypatch.setattr(checkpoints, "STRIDE", 8)
    campaign = play(new_campaign(), "dnd4e", 3)
    folds, step = Counter(), timeline.step

    def counted(journal, state, entry, facts):
        folds[state.id, entry.number] += 1
        return step(journal, state, entry, facts)

    monkeypatch.setattr(timeline, "step", counted)
    compile_replay(just_opened(campaign.journal), ReplayRequest(campaign.name))
    assert max(folds.values()) == 1


@pytest.mark.parametrize("stride", [2, 5])
def test_the_past_is_the_same_in_whatever_order_it_is_read(campaign_after, monkeypatch, stride):
    monkeypatch.setattr(checkpoints, "STRIDE", stride)
    journal, chance = just_opened(campaign_after(6).journal), random.Random(stride)
    version = journal.version // 2
    for _ in range(300):
        version = min(max(version + chance.randint(-60, 60), 10), journal.version)
        asked = chance.choice(HEROES[:2]), end_of(version), chance.choice([None, version])
        assert timeline.state_at(journal, *asked) == timeline.state_at(just_opened(journal), *asked)


def test_an_answer_in_use_outlasts_any_number_of_others(new_campaign):
    asked = Counter()
    ask, journal = memo.until_next_write(lambda journal, who: asked.update([who])), new_campaign().journal
    for foe in [*range(2 * memo.LARGEST_MEMO), 0]:
        ask(journal, "hero")
        ask(journal, foe)
    assert (asked["hero"], asked[0]) == (1, 2)


def test_a_frame_on_which_both_views_agree_is_kept_once(campaign_after):
    campaign = campaign_after(2)
    replay = compile_replay(campaign.journal, ReplayRequest(campaign.name))
    corrected = {frame.moment: frame for frame in replay.corrected}
    agreeing = [frame for frame in replay.table if frame == corrected.get(frame.moment)]
    assert 0 < len(agreeing) < len(replay.table)
    assert all(frame is corrected[frame.moment] for frame in agreeing)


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
        opened = just_opened(journal)
        for each in COMBATANTS.keys() & journal.index.enrolments:
            assert known_as(journal, each) == known_as(opened, each)
