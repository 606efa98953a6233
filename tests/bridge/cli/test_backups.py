from pathlib import Path

from tests.core.store.ledgers import change_byte, fill, reopened, sql, wipe_page_with


def test_verify_checks_every_campaign(cli, db):
    fill(fill(db, 5, "north"), 3, "south")
    assert cli("verify") == (
        0,
        f"'north' is sound: 5 entries.\n'south' is sound: 3 entries.\n{db} is sound.\n",
        "",
    )


def test_verify_names_the_damage_the_last_good_action_and_the_remedy(cli, db):
    change_byte(fill(fill(db, 5, "sound"), 12, "north"), b'"action":"h7"', b'"action":"h8"')
    called = cli("verify")
    assert "'north' is damaged: entry #7 does not match its checksum.\n" in called.out
    assert "Last good action: #6, hit aust (id h6), on 2" in called.out
    assert "'sound' is sound" in called.out
    assert "`woundledger restore FILE`, or `woundledger export`" in called.refusal
    assert cli("verify --campaign sound").status == 0


def test_verify_finds_a_damaged_page(cli, db):
    wipe_page_with(fill(db, 200), b'"id":"h198"')
    called = cli("verify")
    assert "The file is damaged" in called.out
    assert "Last good action: #1" in called.out
    assert called.status == 1


def test_verify_says_when_only_a_note_is_spoilt(cli, db):
    sql(fill(db), "UPDATE notes SET state = substr(state, 1, 40)")
    called = cli("verify")
    assert (called.status, "nothing is lost" in called.out) == (1, True)


def test_verify_refuses_a_file_that_is_no_ledger(cli, db):
    db.write_text("Session notes")
    assert cli("verify").refusal == f"{db} is not a ledger. It was left as it is."


def test_a_backup_is_a_ledger(cli, db):
    assert cli("backup safe.db --db", fill(db)).out == f"Backed up {db} to safe.db: 1 campaign, 12 entries.\n"
    assert reopened("safe.db") == reopened(db)


def test_a_backup_is_never_written_over_a_file(cli, db):
    Path("safe.db").write_text("precious")
    assert "safe.db exists already" in cli("backup safe.db --db", fill(db)).refusal
    assert Path("safe.db").read_text() == "precious"
