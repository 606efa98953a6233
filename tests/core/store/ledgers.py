"""Ledgers to test on, and ways to harm them."""

import io
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.core.game import plain
from tests.core.store import postgres_server
from woundledger import Ledger, WoundLedgerError
from woundledger.store import exports
from woundledger.store.location import connect
from woundledger.store.verify import verify

OPENING = [
    {"type": "start", "id": "start", "ruleset": "dnd4e"},
    {"type": "enroll", "id": "aust", "combatant": "aust", "stats": {"max_hp": 100_000, "speed": 6}},
]


def hit(number):
    """Costs one hit point, so the hit points count the hits that were recorded."""
    dice = {"location": 3, "save": 20}
    return {"type": "hit", "id": f"h{number}", "target": "aust", "damage": 1, "dice": dice}


def hits_taken(campaign):
    return 100_000 - campaign.state().combatants["aust"].hp


def play(campaign, commands):
    for command in commands:
        reply = campaign.send(command)
        assert reply.ok, reply.error
    return campaign


def fill(db, entries=12, name="default", then=()):
    """The hit `hN` is entry N."""
    with Ledger(db) as ledger:
        play(ledger.campaign(name), [*OPENING, *map(hit, range(3, entries + 1)), *then])
    return db


def summary(campaign):
    return campaign.uid, campaign.version, campaign.checksum(), plain(campaign.state())


def reopened(db, name=None):
    with Ledger(db, read_only=True) as ledger:
        return summary(ledger.campaign(name))


def verdict(db, name="default"):
    with connect(db, read_only=True) as database:
        return verify(database, name)


def sound_entries(db, name="default"):
    with connect(db, read_only=True) as database:
        database.check_pages()
    found = verdict(db, name)
    assert (found.damage, found.flaw) == (None, None)
    return found.last_good.number


def exported(db, name="default"):
    with connect(db, read_only=True) as database:
        exports.export(database, name, file := io.BytesIO())
    return file.getvalue()


def import_(content, db, name="default"):
    with connect(db, read_only=False) as database:
        return exports.Export(io.TextIOWrapper(io.BytesIO(content), "utf-8-sig")).import_into(database, name)


@contextmanager
def failing(code, match=None):
    with pytest.raises(WoundLedgerError, match=match) as caught:
        yield caught
    assert caught.value.code == code, caught.value
    assert "\n" not in caught.value.message


def sql(db, statement):
    """As another program would."""
    if not isinstance(db, Path):
        return postgres_server.execute(db, statement)
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def first_row(db, entry):
    starts = "SELECT originator_version FROM stored_events WHERE topic = 'command_recorded' ORDER BY 1"
    return sql(db, starts)[entry - 1][0]


def change_byte(path, old, new):
    """Wherever it is, for free space in a page may hold an old copy."""
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))


def wipe_page_with(path, marker):
    content, size = bytearray(path.read_bytes()), 4096
    pages = [start for start in range(0, len(content), size) if marker in content[start : start + size]]
    assert pages
    for start in pages:
        content[start : start + size] = b"\xff" * size
    path.write_bytes(content)


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}
