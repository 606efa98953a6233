"""What SQLite and PostgreSQL must do alike."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.core.store.ledgers import OPENING, failing, fill, hit, hits_taken, play, sound_entries, sql
from woundledger import Ledger
from woundledger.store.codec import StoredRow
from woundledger.store.location import connect

ROWS = [StoredRow(f"topic{n}", bytes([0, n, 255])) for n in range(1, 6)]


@pytest.fixture
def database(db):
    with connect(db, read_only=False) as opened:
        yield opened


def test_rows_come_back_in_order_from_any_position(database):
    database.append("a", 1, ROWS[:2])
    database.append("a", 3, ROWS[2:])
    assert database.read("a", 1, 99) == ROWS
    assert database.read("a", 2, 3) == ROWS[1:4]
    assert database.read("a", 6, 99) == []
    assert (database.length("a"), database.length("b")) == (5, 0)


def test_campaigns_are_kept_apart_whatever_their_names(database):
    names = ["Zoë's ? 100%", "a", "A", "1", "01", "a b", "竜"]
    for number, name in enumerate(names):
        database.append(name, 1, [StoredRow("name", bytes([number]))])
    assert database.campaigns() == sorted(names)
    assert [database.read(name, 1, 9)[0].state[0] for name in names] == list(range(len(names)))


def test_an_append_that_meets_a_taken_position_stores_none_of_its_rows(database):
    database.append("a", 3, ROWS[:1])
    with failing("conflict"):
        database.append("a", 1, ROWS)
    assert database.length("a") == 3
    database.append("a", 1, ROWS[:2])


def test_reading_stops_at_a_gap(database):
    database.append("a", 1, ROWS[:2])
    database.append("a", 4, ROWS[3:])
    assert database.read("a", 1, 99) == ROWS[:2]
    with failing("damaged", "gap at row 3"):
        database.read("a", 3, 99)


def test_a_transaction_that_fails_leaves_nothing(database):
    def write():
        with database.transaction():
            database.append("a", 1, ROWS)
            database.write_metadata("a", "head", b"5")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert database.campaigns() == []


def test_a_note_is_replaced_by_the_next(database):
    database.write_metadata("a", "snapshot", b"old")
    database.write_metadata("a", "snapshot", b"new")
    assert (database.read_metadata("a", "snapshot"), database.read_metadata("a", "head")) == (b"new", None)


def test_a_changed_note_is_noticed(database, db):
    database.write_metadata("a", "snapshot", b"state")
    sql(db, "UPDATE notes SET state = substr(state, 1, 35)")
    with failing("damaged"):
        database.read_metadata("a", "snapshot")


def test_a_reader_finds_no_ledger_and_makes_none(db):
    for _ in range(2):
        with failing("missing"):
            Ledger(db, read_only=True)


def test_a_reader_cannot_write(db):
    with connect(fill(db), read_only=True) as reader, failing("read_only"):
        reader.append("other", 1, ROWS)


def test_a_reader_follows_the_writer(db):
    with Ledger(fill(db, 3)) as writer, Ledger(db, read_only=True) as reader:
        seen = reader.campaign()
        play(writer.campaign(), [hit(4)])
        assert hits_taken(seen) == 1
        seen.refresh()
        assert hits_taken(seen) == 2


def test_a_second_writer_is_refused_until_the_first_has_closed(db):
    with Ledger(fill(db)) as first:
        first.campaign()
        with failing("locked"), Ledger(db) as second:
            second.campaign()
    with Ledger(db) as second:
        play(second.campaign(), [hit(13)])


def test_a_released_campaign_records_no_more_and_opens_afresh(db):
    with Ledger(fill(db, 3)) as ledger:
        old = ledger.campaign()
        ledger.release("default")
        assert old.send(hit(4)).error.code == "read_only"
        assert hits_taken(play(ledger.campaign(), [hit(4)])) == 2


def test_threads_can_play_different_campaigns_at_once(db):
    commands = [*OPENING, *map(hit, range(3, 31))]
    with Ledger(db) as ledger, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: play(ledger.campaign(name), commands), "abcd"))
    assert [sound_entries(db, name) for name in "abcd"] == [30] * 4


def test_a_closed_ledger_says_so(db):
    with Ledger(fill(db)) as ledger:
        pass
    with failing("storage", "closed"):
        ledger.campaigns()


def test_it_keeps_the_contract_of_an_eventsourcing_recorder(database):
    from eventsourcing.tests import persistence

    class Contract(persistence.AggregateRecorderTestCase):
        def create_recorder(self):
            return database.recorder

        def new_originator_id(self):
            return str(uuid4())

    Contract().test_insert_and_select()
