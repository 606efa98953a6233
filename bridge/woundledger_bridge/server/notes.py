"""The note by which the command line finds a bridge that holds a ledger."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from woundledger.store.location import file_of
from woundledger_bridge.server.private import write_private


class Note(msgspec.Struct, frozen=True):
    port: int
    """Always on loopback and without TLS."""
    key: str


@contextmanager
def leave_note(db: str, note: Note) -> Iterator[None]:
    path = _beside(db) or _folder_for(db) / f"{note.port}.json"
    write_private(path, msgspec.json.encode(note))
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def find_notes(db: str) -> list[Note]:
    """A file has one bridge at most, and a database server any number. One that crashed leaves its note."""
    notes = []
    for path in [beside] if (beside := _beside(db)) else sorted(_folder_for(db).glob("*.json")):
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            notes.append(msgspec.json.decode(path.read_bytes(), type=Note))
    return notes


def _beside(db: str) -> Path | None:
    return Path(f"{file}.bridge") if (file := file_of(db)) else None


def _folder_for(url: str) -> Path:
    database = url.partition("://")[2].rpartition("@")[2]  # The same, whoever logs in to it.
    name = sha256(database.encode()).hexdigest()[:16]
    return user_data_path("woundledger", appauthor=False) / "bridges" / name
