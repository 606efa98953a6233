"""What goes wrong on a real machine, done to real processes."""

import os
import resource
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from itertools import count

import pytest

from tests.bridge.server.conftest import home  # noqa: F401 (a fixture that every test here uses)
from tests.bridge.server.harness import ProcessBridge, eventually, hello
from tests.core.store.crashes import kill_during_writes
from tests.core.store.ledgers import exported, files_in, fill, hit, reopened, sound_entries, sql
from tests.core.store.postgres_server import PASSWORD
from woundledger.store.backups import backups_of

pytestmark = pytest.mark.server

WOUNDLEDGER = [sys.executable, "-m", "woundledger_bridge"]
# Root ignores the modes of files, unless it gives up the right to.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

on_sqlite = pytest.mark.parametrize("db", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("db", ["postgres"], indirect=True)


@pytest.fixture
def start(db, tmp_path):
    logs = (tmp_path / f"bridge-{number}.log" for number in count())
    with ExitStack() as running:

        def start_bridge(*arguments):
            bridge = ProcessBridge(next(logs), "--port", 0, "--db", db, *arguments)
            running.callback(bridge.stop)
            return bridge

        yield start_bridge


def call(*arguments, **options):
    command = [*AS_A_USER, *WOUNDLEDGER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def assert_fails(called, why):
    assert (called.returncode, called.stderr.count("\n")) == (1, 1), called
    assert why in called.stderr


def limit_files(size, process=0):
    resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_killing_the_bridge_loses_nothing_acknowledged_and_a_retry_doubles_nothing(db, tmp_path):
    assert kill_during_writes(db, tmp_path, kills=3)["sent again"] >= 3


def test_an_import_that_is_killed_leaves_nothing(db, tmp_path):
    content = exported(fill(tmp_path / "long.db", 1000))
    with subprocess.Popen([*WOUNDLEDGER, "import", "-", "--db", db], stdin=subprocess.PIPE) as importer:
        importer.stdin.write(content[:-100])  # Far more than a pipe holds, so most of it has been stored.
        importer.kill()
    assert sql(db, "SELECT COUNT(*) FROM stored_events") == [(0,)]


@on_sqlite
def test_a_full_disk_refuses_commands_until_there_is_room_again(db, start):
    fill(db, 3, "keep")
    bridge = start("--no-backups")
    client = bridge.join()
    limit_files(100_000, bridge.process.pid)
    number, reply = next((n, reply) for n in range(4, 99) if not (reply := client.ask(hit(n)))["ok"])
    assert (reply["error"]["code"], reply["error"]["retry"]) == ("disk_full", True)
    assert client.do({"type": "state"})["combatants"]["aust"]["hp"] == 100_000 - (number - 3)
    limit_files(resource.RLIM_INFINITY, bridge.process.pid)
    assert client.do(hit(number))["number"] == number
    assert sound_entries(db, "keep") == number


@pytest.mark.parametrize("room", [0, 40_000])
@pytest.mark.parametrize(("command", "why"), [("backup", "the disk is full"), ("export", "Cannot write")])
def test_a_copy_that_does_not_fit_leaves_no_file(path, tmp_path, command, why, room):
    (folder := tmp_path / "stick").mkdir()
    called = call(command, folder / "copy", "--db", fill(path, 200), preexec_fn=partial(limit_files, room))
    assert_fails(called, why)
    assert str(folder / "copy") in called.stderr
    assert files_in(folder) == {}


def test_a_ledger_on_a_full_disk_can_still_be_read(path):
    called = call("status", "--db", fill(path), preexec_fn=partial(limit_files, 0))
    assert (called.returncode, called.stderr) == (0, "")


@pytest.mark.parametrize("protected", ["file", "folder"])
def test_a_read_only_ledger_is_read_and_not_written(tmp_path, protected):
    (folder := tmp_path / "shelf").mkdir()
    path = fill(folder / "ledger.db")
    before = files_in(folder)
    (locked := path if protected == "file" else folder).chmod(0o555)
    assert_fails(call("undo", "--db", path), "read-only")
    assert call("verify", "--db", path).returncode == 0
    assert files_in(folder) == before
    locked.chmod(0o755)
    assert call("undo", "--db", path).returncode == 0


@on_sqlite
def test_a_file_that_another_program_has_locked_is_left_sound(db):
    hold = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('BEGIN EXCLUSIVE'); input('\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, fill(db)], **pipes) as other:
        other.stdout.readline()
        assert_fails(call("undo", "--db", db), "Another program has locked")
        other.communicate(b"\n")
    assert sound_entries(db) == 12


@on_sqlite
def test_a_second_bridge_on_one_file_is_refused_under_any_name(db, start, tmp_path):
    (link := tmp_path / "link.db").symlink_to(fill(db, 3, "keep"))
    client = start().join()
    for name in (db, link):
        assert_fails(call("serve", "--port", 0, "--db", name), "probably a bridge, is writing")
    client.do(hit(4))
    assert sound_entries(db, "keep") == 4


@on_sqlite
def test_verify_export_and_backup_run_beside_the_bridge_and_import_says_to_stop_it(db, start, tmp_path):
    fill(db, 3, "keep")
    client = start().join()
    client.do(hit(4))
    export, backup = tmp_path / "keep.jsonl", tmp_path / "backup.db"
    for arguments in (["verify"], ["export", export], ["backup", backup]):
        assert call(*arguments, "--db", db).returncode == 0
    assert (export.read_bytes(), reopened(backup)) == (exported(db, "keep"), reopened(db))
    assert_fails(call("import", export, "--db", db, "--campaign", "copy"), "Stop it first")
    client.do(hit(5))


@on_sqlite
def test_the_bridge_makes_a_backup_by_itself(db, start):
    fill(db, 5, "keep")
    start()
    eventually(lambda: any(each.stat().st_size for each in backups_of(db).glob("*Z.db")))
    assert [reopened(each) for each in backups_of(db).glob("*Z.db")] == [reopened(db)]


@on_postgres
def test_two_bridges_share_a_database_through_a_restart_and_one_takes_over_from_the_other(
    db, postgres, start
):
    fill(fill(db, 3, "keep"), 3, "tower")
    first, second = start(), start()
    keep, tower = first.join(campaign="keep"), second.join(campaign="tower")
    assert second.connect().refusal(hello(campaign="keep")) == "locked"
    postgres.restart()
    keep.do(hit(4))
    tower.do(hit(4))
    assert second.connect().refusal(hello(campaign="keep")) == "locked"
    first.process.kill()
    eventually(lambda: second.connect().ask(hello(campaign="keep"))["ok"])
    assert second.join(campaign="keep").do(hit(5))["number"] == 5
    assert PASSWORD not in first.output + second.output
