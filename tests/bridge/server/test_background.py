from tests.bridge.server.harness import AUST, START, eventually
from woundledger import Ledger
from woundledger.store.backups import backups_of
from woundledger_bridge.server import background


def played(db):
    with Ledger(db) as ledger:
        assert ledger.campaign("keep").send(START).ok


def version_in(backup):
    with Ledger(backup, read_only=True) as ledger:
        return ledger.campaign("keep").version


def test_the_bridge_backs_its_ledger_up_when_it_starts(serve, db):
    played(db)
    bridge = serve()
    eventually(lambda: "Backed up to" in bridge.output)
    assert [version_in(backup) for backup in backups_of(db).glob("*.db")] == [1]


def test_a_new_ledger_is_backed_up_during_play(start_bridge, db, monkeypatch):
    monkeypatch.setattr(background, "BACKUP_CHECK_SECONDS", 0.05)
    start_bridge(backups=True).join().do({"type": "batch", "commands": [START, AUST]})
    eventually(lambda: any(backup.stat().st_size for backup in backups_of(db).glob("*.db")))
    assert [version_in(backup) for backup in backups_of(db).glob("*.db")] == [3]


def test_a_backup_that_fails_is_reported_and_play_goes_on(serve, db):
    played(db)
    backups_of(db).write_text("A file is in the way.")
    bridge = serve()
    eventually(lambda: "No backup was made" in bridge.output)
    assert bridge.join().ask(AUST)["ok"]
