import os

import pytest

from tests.core.store.ledgers import fill
from woundledger.store import files
from woundledger.store.backups import back_up
from woundledger.store.exports import export_to
from woundledger.store.location import connect

WRITERS = {
    "backup": back_up,
    "export": lambda database, target, progress: export_to(database, "default", target, progress),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_long_copy_is_flushed_as_it_grows_and_at_its_end(path, tmp_path, monkeypatch, write):
    done, flushed_after = [], []
    monkeypatch.setattr(files, "FLUSH_EVERY", 10)
    monkeypatch.setattr(os, "fsync", lambda _: flushed_after.append(len(done)))
    with connect(fill(path, 35), read_only=True) as database:
        write(database, tmp_path / "copy", lambda entries, _: done.append(entries))
    assert flushed_after == [9, 19, 29, 35]
