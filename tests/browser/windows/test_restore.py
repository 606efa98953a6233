"""A backup restored in the middle of an evening, as the GM in Foundry meets it."""

import pytest

from tests.browser.play.fight import HP, await_status
from woundledger.store.backups import back_up
from woundledger.store.location import connect
from woundledger.store.restore import restore


@pytest.mark.parametrize("generation", [14])
def test_foundry_reconnects_by_itself_and_changes_no_sheet_unasked(fight, tmp_path):
    fight.wound(fight.aust, damage=5)
    with connect(fight.bridge.db, read_only=True) as ledger:
        back_up(ledger, tmp_path / "backup.db")
    fight.wound(fight.aust, damage=7)

    restore(tmp_path / "backup.db", fight.bridge.db)
    await_status(fight.gm, "Older")
    assert (fight.bridge.combatant(fight.aust)["hp"], fight.gm.read(fight.aust, HP)) == (43, 36)
