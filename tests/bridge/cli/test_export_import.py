from pathlib import Path

from tests.core.store.ledgers import change_byte, fill, reopened


def test_export_and_import_carry_a_campaign_under_its_name(cli, db):
    fill(db, name="Zoë's [b]keep")
    assert cli("export out.jsonl").out == 'Exported "Zoë\'s [b]keep" to out.jsonl: 12 entries.\n'
    assert cli("import out.jsonl --db new.db").status == 0
    assert reopened("new.db", "Zoë's [b]keep") == reopened(db)


def test_import_takes_another_name_beside_the_original(cli, db):
    cli("export out.jsonl", "--db", fill(db))
    assert "has a campaign 'default' already" in cli("import out.jsonl").refusal
    assert cli("import out.jsonl --campaign copy").status == 0
    assert reopened(db, "copy") == reopened(db, "default")


def test_a_dash_means_standard_output_and_input(cli, db):
    piped = cli("export - --db", fill(db)).out.encode()
    assert cli("import - --db new.db", stdin=b"\xef\xbb\xbf" + piped.replace(b"\n", b"\r\n")).status == 0
    assert reopened("new.db") == reopened(db)


def test_export_asks_which_of_several_campaigns(cli, db):
    fill(fill(db, name="north"), name="south")
    assert "Name one of: 'north', 'south'" in cli("export out.jsonl").refusal
    assert "Did you mean 'north'?" in cli("export out.jsonl --campaign nort").refusal


def test_export_names_a_folder_that_is_not_there(cli, db):
    assert "there is no folder nowhere" in cli("export nowhere/out.jsonl --db", fill(db)).refusal


def test_a_rescue_says_so_when_it_is_made_and_when_it_is_imported(cli, db):
    change_byte(fill(db), b'"action":"h7"', b'"action":"h8"')
    assert cli("export out.jsonl").refusal == (
        "The ledger is damaged: entry #7 does not match its checksum. Rescued 6 entries to out.jsonl."
    )
    imported = cli("import out.jsonl --db new.db")
    assert (imported.status, imported.err) == (
        0,
        "Warning: This export was a rescue, so it lacks what came after #6.\n",
    )


def test_a_file_that_is_no_export_makes_no_ledger(cli, db):
    Path("fight.jsonl").write_text('{"type": "start", "ruleset": "dnd4e"}\n')
    assert "not written by `woundledger export`" in cli("import fight.jsonl").refusal
    assert "No such file" in cli("import nothing.jsonl").refusal
    assert not db.exists()
