from contextlib import suppress

import pytest
from hypothesis import given, settings

from tests.core.fights import SEEDED, fights
from tests.core.store.ledgers import (
    change_byte,
    failing,
    fill,
    first_row,
    hit,
    hits_taken,
    play,
    reopened,
    sound_entries,
    sql,
    summary,
)
from woundledger import Ledger, RefusalError, StorageError
from woundledger.engine.events import RoundBegun
from woundledger.store import codec, snapshots, stored_journal
from woundledger.store.database import Database
from woundledger.store.location import connect


def fail_next_append(monkeypatch, error, *, landing):
    append = Database.append

    def failing_append(*arguments):
        monkeypatch.setattr(Database, "append", append)
        if landing:
            append(*arguments)
        raise error

    monkeypatch.setattr(Database, "append", failing_append)


def snapshot_version(db):
    with connect(db, read_only=True) as database:
        return snapshots.restore(database, "default")[1].version


@pytest.mark.parametrize("landing", [False, True], ids=["lost", "landed"])
@pytest.mark.parametrize("error", [StorageError("storage", "No answer."), KeyboardInterrupt()], ids=repr)
def test_a_commit_in_doubt_counts_once_when_it_is_sent_again(db, monkeypatch, error, landing):
    with Ledger(fill(db, 3)) as ledger:
        campaign = ledger.campaign()
        fail_next_append(monkeypatch, error, landing=landing)
        with suppress(KeyboardInterrupt):
            assert campaign.send(hit(4)).error.retry
        assert campaign.send({"type": "state"}).result["combatants"]["aust"]["hp"] == 99_999 - landing
        play(campaign, [hit(4), hit(5)])
        assert hits_taken(campaign) == 3
        assert summary(campaign) == reopened(db)


def test_an_event_that_could_not_be_read_back_is_never_stored(path):
    with Ledger(fill(path, 3)) as ledger:
        entry = ledger.campaign().journal.entry(3)
        entry.add(RoundBegun(round="first"))
        with pytest.raises(RefusalError, match="cannot be stored"):
            codec.seal(entry, codec.GENESIS)


def test_opening_reads_only_what_follows_the_snapshot(db):
    before = reopened(fill(db, 260))
    assert snapshot_version(db) == 250
    sql(db, f"DELETE FROM stored_events WHERE originator_version = {first_row(db, 100)}")
    assert reopened(db) == before


def test_damage_behind_the_snapshot_is_reported_when_a_correction_reaches_it(path):
    change_byte(fill(path, 260), b'"id":"h100"', b'"id":"h1oo"')
    with Ledger(path) as ledger:
        error = ledger.campaign().send({"type": "undo", "action": "h100"}).error
        assert (error.code, ledger.campaign().version) == ("damaged", 260)


@pytest.mark.parametrize("harm", ["DELETE FROM notes", "UPDATE notes SET state = substr(state, 1, 40)"])
def test_lost_or_spoilt_notes_are_made_again_from_the_entries(db, harm):
    before = reopened(fill(db, 260))
    sql(db, harm)
    assert reopened(db) == before
    with Ledger(db) as ledger:
        ledger.campaign()
    assert (snapshot_version(db), sound_entries(db)) == (260, 260)


def test_closing_takes_a_snapshot_that_a_long_campaign_would_have_put_off(db, monkeypatch):
    monkeypatch.setattr(stored_journal, "SAVE_EVERY", 1)
    with Ledger(fill(db, 150)) as ledger:
        assert ledger.campaign().send(hit(151)).ok
        assert snapshot_version(db) < 151
    assert snapshot_version(db) == 151


def test_a_snapshot_of_another_release_is_ignored(path, monkeypatch):
    before = reopened(fill(path, 260))
    monkeypatch.setattr(snapshots, "LAYOUT", b"snapshot of another release\n")
    assert (snapshot_version(path), reopened(path), sound_entries(path)) == (0, before, 260)


def test_a_snapshot_of_another_history_is_ignored(path):
    before = reopened(fill(fill(path, 260, "other"), 260), "default")
    sql(path, "DELETE FROM notes WHERE kind = 'snapshot' AND campaign = 'default'")
    sql(path, "UPDATE notes SET campaign = 'default' WHERE kind = 'snapshot'")
    assert reopened(path, "default") == before


def test_a_campaign_whose_end_is_cut_off_is_not_played_on(db):
    sql(fill(db), f"DELETE FROM stored_events WHERE originator_version >= {first_row(db, 11)}")
    with Ledger(db) as ledger, failing("damaged", "had 12 entries, and has 10"):
        ledger.campaign()


@settings(SEEDED, max_examples=25)
@given(fights())
def test_a_campaign_opened_from_snapshots_plays_on_like_one_that_stayed_open(tmp_path_factory, fight):
    path = tmp_path_factory.mktemp("snapshots") / "ledger.db"
    with pytest.MonkeyPatch.context() as patch, Ledger(path, seed=1) as ledger:
        patch.setattr(stored_journal, "SAVE_EVERY", 3)
        steady = ledger.campaign("steady")
        for command in fight.commands(steady):
            assert ledger.campaign("reopened").send(command) == steady.send(command)
            ledger.release("reopened")
        assert ledger.campaign("reopened").state() == steady.state()
    assert sound_entries(path, "reopened") == sound_entries(path, "steady")
