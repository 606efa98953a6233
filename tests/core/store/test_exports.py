import json
import os
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fights import SEEDED, fights
from tests.core.store.ledgers import (
    change_byte,
    exported,
    failing,
    files_in,
    fill,
    first_row,
    hit,
    hits_taken,
    import_,
    play,
    reopened,
    sound_entries,
    sql,
    wipe_page_with,
)
from woundledger import Ledger, WoundLedgerError
from woundledger.store import exports
from woundledger.store.codec import GENESIS, StoredRow, chain
from woundledger.store.location import connect

BATCH = {"type": "batch", "commands": [hit(7), hit(8)]}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Nine entries, on lines 2 to 10. The sixth is a batch of two."""
    path = tmp_path_factory.mktemp("sample") / "ledger.db"
    return exported(
        fill(path, 5, then=[BATCH, {"type": "undo", "action": "h3", "reason": "Zoë\u2028missed"}])
    )


def export_to(db, target):
    with connect(db, read_only=True) as database:
        return exports.export_to(database, "default", target)


def assert_refused_whole(content, db, why, code="invalid_export"):
    with failing(code, why):
        import_(content, db)
    with Ledger(db) as ledger:
        assert ledger.campaigns() == []


def resealed(content):
    """With checksums that fit whatever was done to it."""
    title, *lines, _ = content.splitlines()
    checksum, sealed = GENESIS, []
    for events in (json.loads(line)["events"] for line in lines):
        rows = [
            StoredRow(event["event"], json.dumps(event, separators=(",", ":")).encode()) for event in events
        ]
        checksum = chain(checksum, rows)
        sealed.append(json.dumps({"checksum": checksum, "events": events}, separators=(",", ":")).encode())
    return b"\n".join([title, *sealed, b'{"entries":%d}' % len(sealed)])


@settings(SEEDED, max_examples=20)
@given(fights())
def test_any_history_comes_back_with_its_id_checksums_and_corrections(tmp_path_factory, fight):
    folder = tmp_path_factory.mktemp("exports")
    with Ledger(folder / "from.db") as ledger:
        for command in fight.commands(ledger.campaign()):
            ledger.campaign().send(command)
    import_(content := exported(folder / "from.db"), folder / "to.db")
    assert reopened(folder / "to.db") == reopened(folder / "from.db")
    assert exported(folder / "to.db") == content
    assert sound_entries(folder / "to.db") == len(content.splitlines()) - 2


def test_an_imported_campaign_knows_its_commands_and_plays_on(db, sample):
    import_(sample, db, "renamed")
    with Ledger(db) as ledger:
        assert hits_taken(play(ledger.campaign("renamed"), [hit(4), {"type": "redo"}, hit(11)])) == 6


def test_a_campaign_that_is_there_is_not_replaced(db, sample):
    before = reopened(fill(db))
    with failing("campaign_exists"):
        import_(sample, db)
    assert reopened(db) == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: b"\n" + content.replace(b"\n", b" \n\t\n"),
        lambda content: content.rstrip(),
        lambda content: content.replace(b'":', b'": '),
    ],
    ids=["byte-order mark", "CRLF", "blank lines", "no last newline", "spaced out"],
)
def test_an_export_is_the_same_however_an_editor_saved_it(path, sample, saved):
    import_(saved(sample), path)
    assert exported(path) == sample


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda lines: [], "not written by `woundledger export`"),
        (lambda lines: [b'{"type": "start", "ruleset": "dnd4e"}'], "not written by `woundledger export`"),
        (lambda lines: lines[:-1], "Line 10 .* without its ending"),
        (lambda lines: [*lines[:-2], lines[-1]], "Line 10 .* counts 9 entries, and the file has 8"),
        (lambda lines: lines[:3] + lines[4:], "Line 4 .* a line before it is missing"),
        (lambda lines: [line.replace(b'"h5"', b'"h6"') for line in lines], "Line 6 .* edited"),
        (lambda lines: [*lines[:4], lines[4][:50]], "Line 5 .* truncated"),
        (lambda lines: [lines[0], b'{"events":' + b"[" * 100_000], "Line 2 "),
        (lambda lines: [*lines[:8], b'{"entries":7}'], "batch #6 is cut short"),
        (lambda lines: [lines[0], b'{"entries":0}'], "Line 2 "),
        (lambda lines: lines * 2, "Line 12 .* one campaign"),
        (lambda lines: [b"\n".join(lines).decode().encode("utf-16")], "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_line(path, sample, harm, why):
    assert_refused_whole(b"\n".join(harm(sample.splitlines())), path, why)


def test_a_fault_many_pages_in_leaves_nothing_behind(db, tmp_path):
    content = exported(fill(tmp_path / "long.db", 400))
    assert_refused_whole(content.replace(b'"h399"', b'"h999"'), db, "Line 400 ")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"version":', b'"version":9'),
        (b'_recorded","format":', b'_recorded","format":9'),
        (b"action_undone", b"time_reversed"),
    ],
)
def test_a_newer_format_is_refused(path, sample, old, new):
    assert_refused_whole(resealed(sample.replace(old, new, 1)), path, "upgrade", code="newer_format")


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"number":4', b'"number":40'), (b'"type":"undo"', b'"kind":"undo"'), (b'"entry":3', b'"entry":300')],
)
def test_entries_with_good_checksums_must_still_fit_together(path, sample, old, new):
    assert_refused_whole(resealed(sample.replace(old, new)), path, "do not fit together")


@settings(SEEDED, max_examples=200)
@given(
    chance=st.randoms(use_true_random=True), noise=st.binary(max_size=8), cut=st.sampled_from([0, 1, 9, 900])
)
def test_a_harmed_file_is_refused_whole_or_gives_the_same_history(
    tmp_path_factory, sample, chance, noise, cut
):
    path, place = tmp_path_factory.mktemp("harmed") / "ledger.db", chance.randrange(len(sample))
    try:
        import_(sample[:place] + noise + sample[place + cut :], path)
    except WoundLedgerError:
        assert sql(path, "SELECT * FROM stored_events") == sql(path, "SELECT * FROM notes") == []
    else:
        assert exported(path) == sample


def test_all_before_a_changed_byte_is_rescued(path, tmp_path):
    change_byte(fill(path), b'"action":"h7"', b'"action":"h8"')
    ending = export_to(path, rescue := tmp_path / "rescue.jsonl")
    assert (ending.entries, ending.damage) == (6, "entry #7 does not match its checksum")
    assert import_(rescue.read_bytes(), tmp_path / "new.db") == 6


def test_all_before_a_damaged_page_is_rescued(path, tmp_path):
    wipe_page_with(fill(path, 200), b'"id":"h198"')
    assert 150 < import_(exported(path), tmp_path / "new.db") < 198


def test_the_start_of_a_file_that_was_cut_short_is_rescued(path, tmp_path):
    path.write_bytes(fill(path, 200).read_bytes()[:-5000])
    assert 150 < import_(exported(path), tmp_path / "new.db") < 200


def test_a_rescue_holds_no_half_of_a_batch(db):
    sql(fill(db, 5, then=[BATCH]), f"DELETE FROM stored_events WHERE originator_version = {first_row(db, 8)}")
    assert json.loads(exported(db).splitlines()[-1])["entries"] == 5


def test_with_nothing_sound_no_file_is_written(path, tmp_path):
    sql(fill(path), "DELETE FROM stored_events WHERE originator_version = 1")
    before = files_in(tmp_path)
    with failing("nothing_sound"):
        export_to(path, tmp_path / "rescue.jsonl")
    assert files_in(tmp_path) == before


def test_an_export_replaces_an_earlier_one_of_the_same_history(path, tmp_path):
    export_to(fill(path, 5), target := tmp_path / "export.jsonl")
    export_to(fill(path, 9), target)
    assert target.read_bytes() == exported(path)


def test_a_rescue_does_not_replace_an_export_that_has_more(path, tmp_path):
    export_to(fill(path), target := tmp_path / "export.jsonl")
    whole = target.read_bytes()
    change_byte(path, b'"action":"h7"', b'"action":"h8"')
    with failing("file_exists", "holds history that this export lacks"):
        export_to(path, target)
    assert target.read_bytes() == whole


def test_an_export_does_not_replace_the_ledger_itself(path):
    with failing("file_exists"):
        export_to(fill(path), path)
    assert sound_entries(path) == 12


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_an_export_replaces_nothing_but_a_plain_file(path, tmp_path, make):
    make(target := tmp_path / "target")
    with failing("file_exists"):
        export_to(fill(path), target)


def test_an_export_is_written_through_a_link(path, tmp_path):
    (real := tmp_path / "real.jsonl").touch()
    (link := tmp_path / "link.jsonl").symlink_to(real)
    export_to(fill(path), link)
    assert (link.is_symlink(), real.read_bytes()) == (True, exported(path))


def test_exporting_takes_no_more_memory_for_a_longer_campaign(tmp_path):
    def peak(entries):
        path = fill(tmp_path / f"{entries}.db", entries)
        with connect(path, read_only=True) as database, Path(os.devnull).open("wb") as nowhere:
            tracemalloc.start()
            try:
                exports.export(database, "default", nowhere)
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    assert peak(2000) < 1.3 * peak(500)
