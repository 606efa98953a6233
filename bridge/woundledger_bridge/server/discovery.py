"""The file with a port and a key by which the command line finds the bridge that holds a ledger."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from woundledger.toolkit import file_of
from woundledger_bridge.server.private_files import write_private


class Contact(msgspec.Struct, frozen=True):
    port: int
    """Always on loopback and without TLS."""
    key: str


@contextmanager
def advertise(db: str, contact: Contact) -> Iterator[None]:
    path = _beside(db) or _folder_for(db) / f"{contact.port}.json"
    write_private(path, msgspec.json.encode(contact))
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def find_bridges(db: str) -> list[Contact]:
    """A file has one bridge at most, and a database server any number. One that crashed leaves its file."""
    contacts = []
    for path in [beside] if (beside := _beside(db)) else sorted(_folder_for(db).glob("*.json")):
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            contacts.append(msgspec.json.decode(path.read_bytes(), type=Contact))
    return contacts


def _beside(db: str) -> Path | None:
    return Path(f"{file}.bridge") if (file := file_of(db)) else None


def _folder_for(url: str) -> Path:
    database = url.partition("://")[2].rpartition("@")[2]  # The same, whoever logs in to it.
    name = sha256(database.encode()).hexdigest()[:16]
    return user_data_path("woundledger", appauthor=False) / "bridges" / name
