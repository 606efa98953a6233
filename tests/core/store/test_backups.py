from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from tests.core.store.ledgers import (
    change_byte,
    failing,
    files_in,
    fill,
    hit,
    play,
    reopened,
    sound_entries,
)
from woundledger import Ledger
from woundledger.store import backups
from woundledger.store.location import connect

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def back_up(db, target, progress=None):
    with connect(db, read_only=True) as database:
        return backups.back_up(database, target, progress)


def play_on(path):
    with Ledger(path) as ledger:
        play(ledger.campaign(), [hit(ledger.campaign().version + 1)])


def kept(path):
    return sorted(each.name for each in backups.backups_of(path).iterdir())


@pytest.fixture
def target(tmp_path):
    (tmp_path / "safe").mkdir()
    return tmp_path / "safe" / "backup.db"


def test_a_backup_is_one_file_with_every_campaign(db, target):
    fill(fill(db, 200, "north"), 5, "south")
    assert back_up(db, target) == {"north": 200, "south": 5}
    assert list(files_in(target.parent)) == ["backup.db"]
    for name in ("north", "south"):
        assert reopened(target, name) == reopened(db, name)


def test_a_backup_made_during_play_holds_whole_commits_and_all_that_was_acknowledged(db, target):
    with Ledger(fill(db, 200)) as ledger, ThreadPoolExecutor(1) as pool:
        campaign, numbers = ledger.campaign(), count(1000)
        copying = pool.submit(back_up, db, target)
        while not copying.done() and campaign.version < 2000:
            play(campaign, [{"type": "batch", "commands": [hit(next(numbers)), hit(next(numbers))]}])
        copied = copying.result()["default"]
        assert copied >= 200
        assert (copied - 200) % 3 == 0
        assert reopened(target)[2] == campaign.checksum(copied)
    assert sound_entries(target) == copied


def test_a_backup_never_replaces_a_file(path, target):
    target.write_text("precious")
    with failing("file_exists"):
        back_up(fill(path), target)
    assert files_in(target.parent) == {"backup.db": b"precious"}


def test_a_backup_does_not_replace_a_file_that_appears_meanwhile(path, target):
    with failing("file_exists"):
        back_up(fill(path), target, lambda *_: target.write_text("precious"))
    assert files_in(target.parent) == {"backup.db": b"precious"}


def test_a_backup_is_not_put_beside_another_ledgers_log(path, target):
    target.with_name("backup.db-wal").write_text("left by a crash")
    with failing("file_exists", "backup.db-wal"):
        back_up(fill(path), target)


def test_a_damaged_ledger_gives_no_backup(path, target):
    change_byte(fill(path), b'"action":"h7"', b'"action":"h8"')
    with failing("damaged"):
        back_up(path, target)
    assert files_in(target.parent) == {}


def test_the_bridges_backup_is_a_ledger_in_a_folder_beside_the_file(path):
    with Ledger(fill(path)):
        made = backups.rotate(path, NOON)
    assert made == path.parent / "ledger.db-backups" / "2030-01-01T12-00-00Z.db"
    assert reopened(made) == reopened(path)


def test_none_is_due_for_an_empty_ledger_or_for_postgresql(path):
    with Ledger(path):
        assert backups.rotate(path) is None
    assert backups.rotate("postgresql:///games") is None


def test_none_is_due_within_the_hour(path):
    backups.rotate(fill(path), NOON)
    play_on(path)
    assert backups.rotate(path, NOON + timedelta(minutes=59)) is None


def test_none_is_due_while_nothing_has_changed(path):
    backups.rotate(fill(path), NOON)
    assert backups.rotate(path, NOON + timedelta(days=30)) is None


def test_the_last_of_each_of_seven_days_of_play_is_kept_with_the_users_own_files(path):
    backups.rotate(fill(path), NOON)
    (backups.backups_of(path) / "before the dragon.db").touch()
    for day in range(1, 10):
        for hour in (0, 2):
            play_on(path)
            backups.rotate(path, NOON + timedelta(days=day, hours=hour))
    assert kept(path) == [*(f"2030-01-{day:02}T14-00-00Z.db" for day in range(4, 11)), "before the dragon.db"]


def test_a_ledger_begun_anew_does_not_replace_that_days_backup_of_the_old(path):
    old = backups.rotate(fill(path), NOON)
    path.unlink()
    new = backups.rotate(fill(path, 20), NOON + timedelta(hours=2))
    assert (sound_entries(old), sound_entries(new)) == (12, 20)


def test_a_backup_dated_ahead_by_a_wrong_clock_does_not_upset_the_rotation(path):
    backups.rotate(fill(path), NOON + timedelta(days=999))
    for hour in range(3):
        play_on(path)
        backups.rotate(path, NOON + timedelta(hours=hour))
    assert kept(path) == ["2030-01-01T14-00-00Z.db", "2032-09-26T12-00-00Z.db"]


def test_damage_never_pushes_out_a_sound_backup(path):
    sound = backups.rotate(fill(path), NOON)
    play_on(path)
    change_byte(path, b'"action":"h7"', b'"action":"h8"')
    with failing("damaged"):
        backups.rotate(path, NOON + timedelta(hours=2))
    assert kept(path) == [sound.name]
