"""Opening a long campaign, against merely reading and decoding its rows."""

import sqlite3
import time
from contextlib import closing

import msgspec

from tests.benchmarks.client import client
from tests.benchmarks.harness import Figure, bridge, long_campaign, medians, timed


def read_rows(db):
    decode = msgspec.json.Decoder().decode
    with closing(sqlite3.connect(db)) as database:
        for (state,) in database.execute("SELECT state FROM stored_events"):
            decode(state)


def first_reply(db):
    """In a bridge that has just started. Its hello opens the campaign and brings the whole state."""
    with bridge(db) as (url, _), client(url) as gm:
        began = time.perf_counter()
        gm.hello()
        return time.perf_counter() - began


def measure(folder):
    db = long_campaign(folder / "100000.db", 100_000)
    seconds = medians(5, rows=lambda: timed(read_rows, db), opening=lambda: first_reply(db))
    yield Figure.ratio(
        "Opening 100,000 actions against reading their rows", seconds["opening"], seconds["rows"], 1
    )
