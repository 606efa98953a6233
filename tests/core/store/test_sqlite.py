import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.core.store.ledgers import (
    failing,
    files_in,
    fill,
    hit,
    hits_taken,
    play,
    reopened,
    sound_entries,
    sql,
)
from woundledger import Ledger
from woundledger.store import sqlite_file
from woundledger.store.location import connect, file_of

either_way = pytest.mark.parametrize("read_only", [False, True], ids=["writing", "reading"])


def assert_refused_untouched(path, code, read_only):
    before = files_in(path.parent)
    with failing(code):
        Ledger(path, read_only=read_only)
    assert files_in(path.parent) == before


def test_a_new_ledger_says_what_it_is_in_its_header(path):
    with Ledger(path):
        pass
    header = path.read_bytes()[:100]
    assert (header[68:72], int.from_bytes(header[60:64])) == (b"WndL", 2)


def test_every_commit_is_flushed_to_the_disk(path):
    with connect(path, read_only=False) as database:
        settings = [
            database._query(f"PRAGMA {name}")[0][0] for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert settings == ["wal", 2, 1]


def test_an_empty_file_becomes_a_ledger(path):
    path.touch()
    assert sound_entries(fill(path)) == 12


def test_a_reader_of_a_missing_file_creates_nothing(path):
    assert_refused_untouched(path, "missing", read_only=True)


def test_a_reader_leaves_the_folder_as_it_found_it(path):
    before = files_in(fill(path).parent)
    reopened(path)
    assert files_in(path.parent) == before


def test_the_file_alone_holds_everything_once_the_writer_has_closed(path, tmp_path):
    with Ledger(fill(path, 3), read_only=True):
        fill(path, 9)
        assert sound_entries(shutil.copy(path, tmp_path / "copy.db")) == 9


def test_a_missing_folder_is_named_and_not_created(tmp_path):
    with failing("no_folder", "no folder .*nowhere"):
        Ledger(tmp_path / "nowhere" / "ledger.db")
    assert files_in(tmp_path) == {}


@either_way
@pytest.mark.parametrize("content", [b"\n", b"Session notes\n", b"x" * 9000], ids=len)
def test_a_file_that_is_no_database_is_refused_untouched(path, content, read_only):
    path.write_bytes(content)
    assert_refused_untouched(path, "not_a_ledger", read_only)


@either_way
def test_a_folder_is_refused(tmp_path, read_only):
    with failing("not_a_ledger"):
        Ledger(tmp_path, read_only=read_only)


@either_way
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("mark", ["CREATE TABLE stored_events (a)", "PRAGMA application_id = 7"])
def test_another_programs_database_is_refused_untouched(path, journal, mark, read_only):
    sql(path, f"PRAGMA journal_mode = {journal}")
    sql(path, mark)
    assert_refused_untouched(path, "foreign_database", read_only)


def test_another_programs_database_is_known_by_tables_that_are_only_in_its_log(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("CREATE TABLE recipes (name)")
        with failing("foreign_database"):
            Ledger(path)


@either_way
def test_a_newer_format_is_refused_untouched(path, read_only):
    sql(fill(path), "PRAGMA user_version = 99")
    assert_refused_untouched(path, "newer_format", read_only)


def test_a_file_that_was_cut_short_is_not_written_to(path):
    path.write_bytes(fill(path, 60).read_bytes()[:-5000])
    assert_refused_untouched(path, "damaged", read_only=False)


@pytest.mark.parametrize(
    "name", ["my ledger.db", "who?mode=ro", "#1.db", "100%25.db", "Zoë.db", "./:memory:"]
)
def test_a_path_is_taken_letter_for_letter(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert sound_entries(fill(name)) == 12
    assert name.removeprefix("./") in files_in(tmp_path)


@pytest.mark.parametrize(
    ("windows", "uri"),
    [
        (r"C:\Users\Game Master\#1.db", "file:///C:/Users/Game%20Master/%231.db"),
        (r"\\attic\games\ledger.db", "file:////attic/games/ledger.db"),
    ],
)
def test_a_windows_path_is_a_file_with_a_uri_that_sqlite_takes(windows, uri):
    assert file_of(windows)
    assert file_of(windows.replace("\\", "/"))
    assert sqlite_file.uri_of(PureWindowsPath(windows)) == uri


def test_a_url_of_another_kind_is_refused_without_its_password():
    with failing("bad_address") as caught:
        Ledger("mysql://gm:secret@127.0.0.1/games")
    assert "secret" not in caught.value.message


def test_a_second_writer_is_refused_through_a_link_too(path, tmp_path):
    (link := tmp_path / "link.db").symlink_to(path)
    with Ledger(path), failing("locked"):
        Ledger(link)


def test_a_write_waits_for_another_programs_lock_and_then_gives_up(path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "BUSY_SECONDS", 0.05)
    with Ledger(fill(path, 3)) as ledger:
        campaign = ledger.campaign()
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            error = campaign.send(hit(4)).error
            assert (error.code, error.retry, hits_taken(campaign)) == ("busy", True, 1)
        assert hits_taken(play(campaign, [hit(4)])) == 2
    assert sound_entries(path) == 4


def test_a_full_database_refuses_a_command_and_takes_it_once_there_is_room(path):
    with Ledger(fill(path, 3)) as ledger:
        campaign = ledger.campaign()
        ledger._database._query("PRAGMA max_page_count = 1")
        number, reply = next((n, reply) for n in range(4, 99) if not (reply := campaign.send(hit(n))).ok)
        assert (reply.error.code, campaign.version) == ("disk_full", number - 1)
        ledger._database._query("PRAGMA max_page_count = 1000")
        play(campaign, [hit(number)])
    assert sound_entries(path) == number


def test_nothing_is_acknowledged_while_the_file_is_gone(path, tmp_path):
    with Ledger(fill(path, 3)) as ledger:
        campaign = ledger.campaign()
        moved = path.rename(tmp_path / "moved.db")
        assert campaign.send(hit(4)).error.code == "missing"
        moved.rename(path)
        play(campaign, [hit(4)])
    assert sound_entries(path) == 4
