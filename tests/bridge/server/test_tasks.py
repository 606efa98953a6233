"""What the page does with the module and the ledger, while a world is connected."""

import json
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from tests.bridge.server.harness import AUST, LEG_HIT, START, eventually, hello
from woundledger.toolkit import rotate
from woundledger_bridge import autostart
from woundledger_bridge.server.release import RELEASE


@pytest.fixture
def world(app):
    script = app.join()
    script.do(START, AUST)
    return script


def version_of(app, campaign="keep"):
    """Once the bridge serves the ledger again."""
    replies = []
    eventually(lambda: replies.append(app.connect().ask(hello(campaign=campaign))) or replies[-1]["ok"])
    return replies[-1]["result"]["version"]


def test_foundry_can_install_from_the_manifest(app):
    manifest = json.loads(app.get("/module.json").body)
    base = f"http://127.0.0.1:{app.port}"
    assert manifest["manifest"] == app.page.overview["manifest"] == f"{base}/module.json"
    with zipfile.ZipFile(BytesIO(app.get(manifest["download"].removeprefix(base)).body)) as archive:
        assert json.loads(archive.read("module.json")) == manifest
        assert set(manifest["esmodules"]) < set(archive.namelist())
    with zipfile.ZipFile(BytesIO(app.get("/wound-ledger.zip").body)) as for_a_host:
        assert b"127.0.0.1" not in for_a_host.read("module.json")


def test_the_module_goes_into_the_usual_folder_or_a_named_one(app, home, tmp_path):
    assert "is not Foundry's User Data folder" in app.page.ask("install", folder=str(tmp_path))["failed"]
    (tmp_path / "Zoë's games" / "Data").mkdir(parents=True)
    app.page.do("install", folder=f' "{tmp_path / "Zoë"}\'s games" ')
    assert (tmp_path / "Zoë's games/Data/modules/wound-ledger/module.json").is_file()

    (home / "FoundryVTT" / "Data").mkdir(parents=True)
    assert app.page.do("settings")["data"]["installed"] is None
    app.page.do("install", folder="")
    assert app.page.do("settings")["data"]["installed"] == RELEASE


def test_an_export_comes_back_under_another_name_and_a_bad_one_changes_nothing(app, world):
    page = app.page
    assert page.do("export", campaign="keep")["file"].startswith("keep-")
    exported = page.download
    assert "has a campaign 'keep' already" in page.ask("import", exported, campaign="")["failed"]
    for other in (b"", b"\xff\xfe", b"SQLite format 3"):
        assert "Nothing was imported" in page.ask("import", other, campaign="copy")["failed"]
    world.do(LEG_HIT)  # None of those disturbed the game.

    assert "Nothing was imported" in page.ask("import", exported[:-20], campaign="copy")["failed"]
    page.do("import", b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"), campaign=" copy ")
    assert (version_of(app), version_of(app, "copy")) == (3, 2)
    assert page.do("campaigns")["data"]["campaigns"] == ["copy", "keep"]


def test_a_backup_is_restored_from_a_file_or_from_those_that_the_bridge_keeps(app, world):
    page = app.page
    rotate(app.db)
    world.do(LEG_HIT)
    page.do("back_up")
    saved = page.download
    assert page.ask("restore", b"no", name="notes.txt", kept=False)["failed"].startswith("notes.txt is not")
    assert "no backup" in page.ask("restore", name="../ledger.db", kept=True)["failed"].lower()

    (kept,) = page.do("campaigns")["data"]["backups"]
    assert "is kept as" in page.do("restore", name=kept["name"], kept=True)["message"]
    assert version_of(app) == 2
    page.do("restore", saved, name="mine.db", kept=False)
    assert version_of(app) == 3


def test_a_restore_can_be_taken_back(app, world):
    page = app.page
    rotate(app.db)
    world.do(LEG_HIT)
    (backup,) = page.do("campaigns")["data"]["backups"]
    page.do("restore", name=backup["name"], kept=True)
    assert version_of(app) == 2

    first, replaced = page.do("campaigns")["data"]["backups"]
    assert (first, backup["replaced"], replaced["replaced"]) == (backup, False, True)
    page.do("restore", name=replaced["name"], kept=True)
    assert version_of(app) == 3


def test_a_file_for_the_other_button_is_sent_there(app, world):
    page = app.page
    page.do("back_up")
    assert "click “Restore a backup”" in page.ask("import", page.download, campaign="copy")["failed"]
    page.do("export", campaign="keep")
    for other in (page.download, b""):
        failed = page.ask("restore", other, name="keep.jsonl", kept=False)["failed"]
        assert failed == "keep.jsonl is not a backup. If it is an exported campaign, click “Import” instead."


def test_verify_finds_damage_in_a_ledger(app, world):
    assert app.page.do("verify")["message"] == "The ledger is sound: 2 entries checked."
    with closing(sqlite3.connect(app.db)) as database, database:
        spoil = "UPDATE stored_events SET state = CAST(replace(CAST(state AS TEXT), 'aust', 'tsua') AS BLOB)"
        database.execute(spoil)
    assert "It is sound up to entry 1." in app.page.ask("verify")["failed"]


def test_it_starts_at_log_in_when_asked_with_the_port_and_ledger_that_it_has_now(app):
    options = ["--port", str(app.port), "--db", str(app.db)]
    for on in (True, False):
        app.page.do("autostart", on=on)
        assert app.page.do("settings")["data"]["autostart"] is autostart.is_on(options) is on
        assert not autostart.is_on()
