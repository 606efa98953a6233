"""Backups put back while a real bridge is serving."""

import re
import shutil

import pytest

from tests.bridge.server.harness import eventually, hello
from tests.core.store.ledgers import OPENING, hit, sound_entries
from woundledger.store.restore_lock import taking_over
from woundledger_bridge.cli import main


@pytest.fixture
def evening(serve, db, tmp_path):
    """A bridge with 30 entries, its client, and a backup of the first 5."""
    bridge, backup = serve("--no-backups"), tmp_path / "backup.db"
    gm = bridge.join()
    gm.do(*OPENING, *map(hit, range(3, 6)))
    assert main(["backup", str(backup), "--db", str(db)]) == 0
    gm.do(*map(hit, range(6, 31)))
    return bridge, gm, backup


def restore(backup, db, capsys):
    assert main(["restore", str(backup), "--db", str(db)]) == 0
    return re.search("kept as (.*)", capsys.readouterr().out)


def rejoin(bridge):
    eventually(lambda: "Serving the ledger again" in bridge.output)
    return bridge.join()


def test_a_bridge_makes_way_for_a_restore_and_then_serves_the_backup(evening, db, capsys):
    bridge, gm, backup = evening
    kept = restore(backup, db, capsys)[1]
    assert (gm.close_code(), sound_entries(kept, "keep")) == (1013, 30)

    gm = rejoin(bridge)
    assert gm.welcome["version"] == 5
    gm.do(hit(6))
    bridge.stop()
    assert (sound_entries(db, "keep"), "Traceback" in bridge.output) == (6, False)


def test_clients_are_told_to_retry_meanwhile_and_a_restore_that_gives_up_costs_nothing(evening, db):
    bridge, _, _ = evening
    with taking_over(db):
        error = bridge.connect().ask(hello())["error"]
    assert (error["code"], error["retry"], rejoin(bridge).welcome["version"]) == ("restoring", True, 30)


def test_a_backup_copied_over_a_served_ledger_is_neither_written_to_nor_spoilt(evening, db):
    bridge, gm, backup = evening
    shutil.copyfile(backup, db)
    assert {gm.refusal(hit(number)) for number in range(31, 53)} == {"replaced"}
    bridge.stop()
    assert db.read_bytes() == backup.read_bytes()
    assert sound_entries(db, "keep") == 5


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_backup_copied_in_after_the_served_ledger_was_deleted_is_sound(evening, db, serve, ending):
    bridge, _, backup = evening
    db.unlink()
    getattr(bridge.process, ending)()
    bridge.stop()
    shutil.copyfile(backup, db)
    assert main(["verify", "--db", str(db)]) == 0
    assert serve("--no-backups").join().do(hit(6))["number"] == 6


def test_a_restore_mends_a_bridge_whose_ledger_was_deleted(evening, db, capsys):
    bridge, _, backup = evening
    db.unlink()
    assert not restore(backup, db, capsys)
    assert rejoin(bridge).welcome["version"] == 5
    assert sound_entries(re.search("saved as (.*)", bridge.output)[1], "keep") == 30


def test_serve_and_the_manual_both_say_to_click_the_light(serve, pytestconfig):
    bridge = serve()
    eventually(lambda: "#" in bridge.output)
    manual = (pytestconfig.rootpath / "docs" / "foundry-setup.md").read_text(encoding="utf-8")
    assert all(re.search(r"(?i)click\s+the\s+[\w* ]*light", text) for text in (bridge.output, manual))
