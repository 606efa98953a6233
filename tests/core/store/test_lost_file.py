"""A ledger's file that is overwritten, replaced, moved or deleted while it is being written to."""

import os
import shutil

import pytest

from tests.core.store.ledgers import failing, fill, hit, play, sound_entries
from woundledger import Ledger
from woundledger.store import sqlite
from woundledger.store.backups import back_up
from woundledger.store.location import connect
from woundledger.store.sqlite_file import log_of


@pytest.fixture(params=["backup", "plain copy"])
def older(request, path, tmp_path):
    """The ledger as it was at 5 entries. It has 40 now."""
    with connect(fill(path, 5), read_only=True) as database:
        if request.param == "backup":
            back_up(database, tmp_path / "older.db")
        else:
            shutil.copy(path, tmp_path / "older.db")
    fill(path, 40)
    return tmp_path / "older.db"


def overwrite(older, path):
    shutil.copy2(older, path)


def replace(older, path):
    shutil.copy(older, path.with_name("new")).replace(path)


def beside(path, why):
    return list(path.parent.glob(f"ledger-{why}-*"))


@pytest.mark.parametrize("put", [overwrite, replace])
def test_nothing_is_acknowledged_over_a_copy_and_the_copy_is_not_harmed(path, older, put):
    with Ledger(path) as ledger:
        campaign = play(ledger.campaign(), map(hit, range(41, 60)))
        put(older, path)
        errors = [campaign.send(hit(number)).error for number in (60, 61, 59)]
        assert {(error.code, error.retry) for error in errors} == {("replaced", True)}
    assert path.read_bytes() == older.read_bytes()
    assert not log_of(path).exists()
    assert sound_entries(fill(path, 7)) == 7


def test_a_copy_that_lands_during_a_commit_is_noticed_before_the_reply(path, older):
    with Ledger(path) as ledger:
        campaign = ledger.campaign()
        connection = ledger._database._connection
        connection.set_trace_callback(lambda statement: statement == "COMMIT" and overwrite(older, path))
        assert campaign.send(hit(41)).error.code == "replaced"
    assert sound_entries(path) == 5


def test_a_deleted_ledger_is_rescued_and_leaves_no_log_to_spoil_a_copy(path, older, caplog):
    with Ledger(path) as ledger:
        campaign = play(ledger.campaign(), map(hit, range(41, 60)))
        path.unlink()
        assert campaign.send(hit(60)).error.code == "missing"
    shutil.copy(older, path)
    [rescued] = beside(path, "rescued")
    assert (sound_entries(path), sound_entries(rescued)) == (5, 59)
    assert str(rescued) in caplog.text


def test_a_ledger_that_was_moved_takes_its_newest_actions_with_it(path, tmp_path):
    with Ledger(fill(path, 3)) as ledger:
        play(ledger.campaign(), map(hit, range(4, 10)))
        moved = path.rename(tmp_path / "moved.db")
    assert (sound_entries(moved), log_of(path).exists(), beside(path, "rescued")) == (9, False, [])


def test_a_deleted_log_stops_the_writer_and_loses_nothing(path):
    with Ledger(fill(path, 3)) as ledger:
        campaign = play(ledger.campaign(), [hit(4)])
        log_of(path).unlink()
        assert "-wal" in campaign.send(hit(5)).error.message
    assert sound_entries(path) == 4


def test_the_log_of_a_killed_writer_is_not_played_into_a_backup(path, tmp_path):
    with connect(fill(path, 5), read_only=True) as database:
        back_up(database, backup := tmp_path / "backup.db")
    with Ledger(fill(path, 40)) as ledger:
        play(ledger.campaign(), map(hit, range(41, 60)))
        left_behind = log_of(path).read_bytes()
    shutil.copy(backup, path)
    log_of(path).write_bytes(left_behind)

    assert sound_entries(path) == 5
    assert sound_entries(fill(path, 7)) == 7
    assert [stray.read_bytes() for stray in beside(path, "stray")] == [left_behind]


def test_its_own_checkpoints_and_a_new_time_on_the_file_are_no_loss(path, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_ROWS", 20)
    with Ledger(fill(path, 3)) as ledger:
        size = path.stat().st_size
        campaign = play(ledger.campaign(), map(hit, range(4, 60)))
        assert path.stat().st_size > size
        os.utime(path, (0, 0))
        play(campaign, [hit(60)])
    assert sound_entries(path) == 60


def test_a_campaign_is_not_opened_from_a_file_that_was_overwritten(path, older):
    with Ledger(path) as ledger:
        overwrite(older, path)
        with failing("replaced"):
            ledger.campaign()
