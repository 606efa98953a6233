"""No output takes the place of a file before it is whole, and no input is too large to refuse."""

import os
import resource
import subprocess
import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import pytest

from tests.core.store.ledgers import exported, failing, files_in, fill, sound_entries
from woundledger.store import exports
from woundledger.store.backups import backups_of, rotate


def limited(words, limit, size):
    return subprocess.run(
        [sys.executable, "-m", "woundledger_bridge", *words.split()],
        preexec_fn=partial(resource.setrlimit, limit, (size, size)),
        capture_output=True,
        text=True,
        timeout=120,
    )


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("replay --html out/old.html", 40_000),
        ("module --zip out/module.zip", 40_000),
        ("module --data out", 5000),
    ],
)
def test_a_full_disk_leaves_the_earlier_output(dnd4e, words, size):
    Path("out/Data").mkdir(parents=True)
    assert dnd4e(words).status == 0
    before = contents("out")
    called = limited(words, resource.RLIMIT_FSIZE, size)
    assert (called.returncode, called.stderr.count("\n")) == (1, 1), called
    assert "Cannot write out" in called.stderr.replace(f"{Path.cwd()}/", "")
    assert contents("out") == before


def test_a_full_disk_leaves_the_earlier_page_of_the_demo(cli, monkeypatch):
    def refuse(_):
        raise OSError(28, "No space left on device")

    Path("old.html").write_text("earlier")
    monkeypatch.setattr(os, "fsync", refuse)
    assert "No space left" in cli("demo --fast --html old.html").refusal
    assert Path("old.html").read_text() == "earlier"


def test_a_full_disk_leaves_no_half_of_the_tables(db):
    called = limited("rules export --ruleset gurps tables.toml", resource.RLIMIT_FSIZE, 1000)
    assert ("Cannot write tables.toml" in called.stderr, files_in(db.parent)) == (True, {})


def test_a_page_goes_through_a_link_and_keeps_its_permissions(dnd4e):
    (real := Path("real.html")).touch(0o600)
    Path("link.html").symlink_to(real)
    assert dnd4e("replay --html link.html").status == 0
    assert ("<html" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o600)


def test_a_backup_whose_last_rename_fails_is_not_there_and_is_tried_again(db, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    with monkeypatch.context() as patched:
        patched.setattr(os, "link", refuse)
        patched.setattr(Path, "replace", refuse)
        with failing("storage", "In use"):
            rotate(fill(db))
    assert files_in(backups_of(db)) == {}

    # As a process that died at that moment leaves it.
    (backups_of(db) / f"{datetime(2030, 1, 1):%Y-%m-%dT%H-%M-%SZ}.db").touch()
    assert sound_entries(rotate(db, datetime(2030, 1, 1, 0, 10, tzinfo=UTC))) == 12


@pytest.mark.parametrize("at", [16, 18, 19, 20, 21, 28, 31, 35, 39, 47, 55, 59, 67, 95])
@pytest.mark.parametrize("value", [3, 255])
def test_verify_passes_no_header_that_a_hit_then_refuses(cli, db, at, value):
    content = bytearray(fill(db, 3).read_bytes())
    content[at] = value
    db.write_bytes(content)
    assert cli("verify").status == 1 or cli("hit aust").status == 0


def test_a_line_of_200_megabytes_is_refused_in_little_memory(db, tmp_path):
    with Path("long.jsonl").open("wb") as file:
        file.write(exported(fill(tmp_path / "source.db", 3)).splitlines(keepends=True)[0])
        file.truncate(200 * 2**20)
    called = limited("import long.jsonl", resource.RLIMIT_AS, 300 * 2**20)
    assert (called.returncode, called.stderr.count("\n")) == (1, 1), called
    assert "Line 2 of the export: it is longer than" in called.stderr


def test_a_line_that_memory_cannot_hold_is_refused_too(db):
    def lines():
        yield exported(fill(db, 3)).decode().splitlines()[0]
        raise MemoryError

    with failing("invalid_export", "Line 2 .* memory"):
        list(exports.Export(lines())._entries(None))
