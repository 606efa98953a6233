import stat
from pathlib import Path

import pytest

from tests.core.store.ledgers import change_byte, failing, files_in, fill, hit, play, reopened, sound_entries
from woundledger import Ledger
from woundledger.store import restore_lock
from woundledger.store.backups import back_up
from woundledger.store.location import connect
from woundledger.store.restore import restore
from woundledger.store.sqlite_file import log_of


@pytest.fixture
def backup(tmp_path, monkeypatch):
    (folder := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(folder)
    with connect(fill(folder / "source.db", 8), read_only=True) as database:
        back_up(database, folder / "backup.db")
    return folder / "backup.db"


def test_the_backup_takes_the_ledgers_place_and_every_campaign_of_that_is_kept(db, backup):
    before, untouched = reopened(fill(fill(db, 20), 4, "north"), "default"), backup.read_bytes()
    restored = restore(backup, db)
    assert (restored.entries, reopened(db)) == ({"default": 8}, reopened(backup))
    assert (reopened(restored.kept, "default"), sound_entries(restored.kept, "north")) == (before, 4)
    assert (sound_entries(fill(db, 9)), backup.read_bytes()) == (9, untouched)


def test_a_restore_is_taken_back_by_restoring_what_it_kept(path, backup):
    before = reopened(fill(path, 20))
    first = restore(backup, path).kept
    second = restore(first, path).kept
    assert (reopened(path), reopened(first), reopened(second)) == (before, before, reopened(backup))


def test_with_no_ledger_there_is_nothing_to_keep(db, backup):
    assert (restore(backup, db).kept, sound_entries(db)) == (None, 8)


def test_the_log_of_a_killed_writer_goes_with_the_ledger_that_is_kept(path, backup):
    with Ledger(fill(path, 3)) as ledger:
        play(ledger.campaign(), map(hit, range(4, 21)))
        as_killed = {each: each.read_bytes() for each in (path, log_of(path))}
    for each, content in as_killed.items():
        each.write_bytes(content)
    kept = restore(backup, path).kept
    assert (sound_entries(path), sound_entries(kept)) == (8, 20)


def test_a_ledger_that_is_past_opening_is_kept_as_it_is_and_its_successor_is_as_private(path, backup):
    path.write_bytes(b"\xff" * 9000)
    path.chmod(0o600)
    assert restore(backup, path).kept.read_bytes() == b"\xff" * 9000
    assert (sound_entries(path), stat.S_IMODE(path.stat().st_mode)) == (8, 0o600)


def empty_ledger(backup):
    backup.unlink()
    Ledger(backup).close()


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda backup: change_byte(backup, b'"action":"h7"', b'"action":"h8"'), "damaged_backup"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-5000]), "damaged_backup"),
        (lambda backup: backup.write_text("Session notes"), "not_a_ledger"),
        (lambda backup: backup.write_text(""), "missing"),
        (Path.unlink, "missing"),
        (empty_ledger, "empty_backup"),
    ],
)
def test_a_file_that_is_no_sound_backup_changes_nothing(tmp_path, backup, spoil, code):
    (folder := tmp_path / "data").mkdir()
    before = files_in(fill(folder / "ledger.db").parent)
    spoil(backup)
    with failing(code, "backup.db"):
        restore(backup, folder / "ledger.db")
    assert files_in(folder) == before


def test_the_ledger_is_no_backup_of_itself(path):
    with failing("same_file"):
        restore(fill(path), path)


def test_a_last_rename_that_fails_puts_the_ledger_back(path, backup, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    before = fill(path).read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    with failing("storage", "In use"):
        restore(backup, path)
    assert (path.read_bytes(), list(path.parent.glob("*replaced*"))) == (before, [])


def test_a_writer_that_does_not_make_way_keeps_its_ledger(db, backup, monkeypatch):
    monkeypatch.setattr(restore_lock, "PATIENCE_SECONDS", 0.05)
    with Ledger(fill(db, 20)) as ledger:
        campaign = ledger.campaign()
        with failing("locked"):
            restore(backup, db)
        play(campaign, [hit(21)])
    assert sound_entries(db) == 21
