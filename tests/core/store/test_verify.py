import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.core.fights import SEEDED
from tests.core.store.ledgers import (
    change_byte,
    exported,
    failing,
    fill,
    first_row,
    hit,
    reopened,
    sound_entries,
    sql,
    verdict,
    wipe_page_with,
)
from woundledger import WoundLedgerError
from woundledger.store import snapshots
from woundledger.store.location import connect


def found(db):
    checked = verdict(db)
    return checked.damage, checked.last_good and checked.last_good.id


def test_a_sound_campaign_is_checked_to_its_last_action(db):
    assert found(fill(db)) == (None, "h12")


@pytest.mark.parametrize("offset", [0, 1], ids=["first row", "later row"])
def test_a_gap_is_found(db, offset):
    row = first_row(fill(db), 7) + offset
    sql(db, f"DELETE FROM stored_events WHERE originator_version = {row}")
    assert found(db) == (f"there is a gap at row {row}", "h6")


def test_an_entry_taken_out_is_found_even_if_the_gap_was_closed(path):
    start, end = first_row(fill(path), 7), first_row(path, 8)
    sql(path, f"DELETE FROM stored_events WHERE originator_version BETWEEN {start} AND {end - 1}")
    close_up = f"SET originator_version = originator_version - {end - start}"
    sql(path, f"UPDATE stored_events {close_up} WHERE originator_version >= {end}")
    assert found(path) == ("entry #7 does not match its checksum", "h6")


def test_a_changed_byte_is_found(path):
    change_byte(fill(path), b'"action":"h7"', b'"action":"h8"')
    assert found(path) == ("entry #7 does not match its checksum", "h6")


@pytest.mark.parametrize("change", ["state = 'text'", "state = NULL", "topic = NULL", "state = 7"])
@pytest.mark.parametrize("offset", [0, 1], ids=["first row", "later row"])
def test_a_row_of_the_wrong_type_is_damage_and_no_crash(path, change, offset):
    sql(
        fill(path),
        f"UPDATE stored_events SET {change} WHERE originator_version = {first_row(path, 7) + offset}",
    )
    assert found(path)[1] == "h6"


def test_a_changed_byte_in_the_schema_is_found(path):
    change_byte(fill(path), b"topic TEXT", b"tapic TEXT")
    assert found(path) == ("a column has lost its name", None)


def test_a_damaged_page_is_found_with_all_before_it_sound(path):
    wipe_page_with(fill(path, 200), b'"id":"h198"')
    checked = verdict(path)
    assert checked.damage == "a page of the file cannot be read"
    assert 150 < checked.last_good.number < 198
    with connect(path, read_only=True) as database, failing("damaged"):
        database.check_pages()


@pytest.mark.parametrize(
    ("offset", "damage"),
    [(0, "its end is cut off: it had 12 entries, and has 10"), (1, "entry #11 is cut short")],
)
def test_a_tail_that_was_cut_off_is_found(db, offset, damage):
    sql(fill(db), f"DELETE FROM stored_events WHERE originator_version >= {first_row(db, 11) + offset}")
    assert found(db) == (damage, "h10")


def test_a_campaign_that_lost_every_row_is_still_listed_and_found_damaged(db):
    sql(fill(db), "DELETE FROM stored_events")
    with connect(db, read_only=True) as database:
        assert database.campaigns() == ["default"]
    assert found(db) == ("its end is cut off: it had 12 entries, and has 0", None)


def test_half_a_batch_is_not_good(db):
    fill(db, 5, then=[{"type": "batch", "commands": [hit(7), hit(8)]}])
    sql(db, f"DELETE FROM stored_events WHERE originator_version >= {first_row(db, 8)}")
    sql(db, "DELETE FROM notes")
    assert found(db) == ("the batch #6 is cut short", "h5")


def rename_newest_state(journal):
    trail = journal.checkpoints._trails["aust"]
    trail[-1] = replace(trail[-1], name="Someone else")


@pytest.mark.parametrize("spoil", [rename_newest_state, lambda journal: journal.index.numbers.pop("h9")])
def test_a_snapshot_that_disagrees_with_the_entries_is_found(path, spoil):
    with connect(fill(path, 260), read_only=False) as database:
        stream, journal = snapshots.restore(database, "default")
        spoil(journal)
        snapshots.save(database, "default", stream, journal)
    checked = verdict(path)
    assert (checked.flaw, checked.damage) == ("its snapshot disagrees with its entries", None)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = fill(tmp_path_factory.mktemp("original") / "ledger.db", 40)
    return path.read_bytes(), reopened(path), exported(path)


def unless_refused(read, path):
    try:
        return read(path)
    except WoundLedgerError:
        return None


@settings(SEEDED, max_examples=300)
@given(chance=st.randoms(use_true_random=True))
def test_no_harm_to_the_file_gives_a_crash_or_a_wrong_history(tmp_path_factory, original, chance):
    content, state, export = original
    harmed = bytearray(content)
    # Half the time at the start of a page, where its structure is.
    place = chance.randrange(0, len(content), 4096) + chance.randrange(chance.choice([120, 4096]))
    if chance.random() < 0.15:
        del harmed[place:]
    else:
        harmed[place] ^= chance.randrange(1, 256)
    path = tmp_path_factory.mktemp("harmed") / "ledger.db"
    path.write_bytes(harmed)

    assert unless_refused(lambda db: reopened(db, "default"), path) in (None, state)
    rescued = unless_refused(exported, path) or b""
    assert export.startswith(rescued.rpartition(b'{"entries"')[0])
    if rescued != export:
        assert not rescued or b'"damage":"' in rescued.splitlines()[-1]
        with pytest.raises((WoundLedgerError, AssertionError)):
            sound_entries(path)
