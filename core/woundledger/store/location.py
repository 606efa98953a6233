"""From a path or a URL to an open database."""

import os
import re
from pathlib import Path

from woundledger.errors import StorageError
from woundledger.store.sql import SqlDatabase
from woundledger.store.sqlite import SQLiteDatabase

Location = str | os.PathLike[str]

# Two letters at least, for C:/ is a Windows drive. One slash is enough, for Path drops the other.
_URL = re.compile(r"\s*([a-z][a-z0-9+.-]+):[/\\]", re.IGNORECASE)


def file_of(db: Location) -> Path | None:
    """The file, with links followed so that each ledger has one name. None for a URL."""
    return None if _URL.match(os.fspath(db)) else Path(os.path.realpath(db))


def connect(db: Location, *, read_only: bool) -> SqlDatabase:
    """A writer creates the ledger if there is none. A reader creates nothing."""
    if path := file_of(db):
        return SQLiteDatabase(path, read_only=read_only)
    scheme, _, rest = os.fspath(db).strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        raise StorageError("bad_address", "A ledger is a file, or a URL that begins with postgresql://.")
    try:
        from woundledger.store.postgres import PostgresDatabase
    except ImportError:
        raise StorageError(
            "needs_extra", "PostgreSQL needs its driver: install Wound Ledger with the extra [postgres]."
        ) from None
    return PostgresDatabase(f"postgresql://{rest}", read_only=read_only)
