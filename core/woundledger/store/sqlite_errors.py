"""Turns SQLite's errors into `StorageError`s that a GM can act on."""

import errno
import sqlite3
from pathlib import Path

from woundledger.errors import DamageError, StorageError
from woundledger.store.database import ConflictError


def explain(error: sqlite3.Error | OSError | UnicodeError, path: Path) -> StorageError:
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return disk_full(path)
        return StorageError("storage", f"Cannot use {path}: {error.strerror or error}.")
    name: str = getattr(error, "sqlite_errorname", "")
    match name.split("_")[1:]:
        case ["NOTADB"]:
            return not_a_ledger(path)
        case ["READONLY", *_] | ["PERM"]:
            return read_only(path)
        case ["BUSY" | "LOCKED", *_]:
            return StorageError("busy", f"Another program has locked {path}. Close it and try again.")
        # A quota or a limit on the size of files shows as a failed write.
        case ["FULL"] | ["IOERR", "WRITE" | "SHMSIZE" | "SHMOPEN"]:
            return disk_full(path)
        case ["CONSTRAINT", *_]:
            return ConflictError(str(path))
        case ["ERROR"] if str(error).startswith("no such column"):
            return DamageError("a column has lost its name")
        # A spoilt schema shows as a plain error, and text that is no longer UTF-8 has no code at all.
        case ["CORRUPT" | "ERROR", *_] | [] if not isinstance(error, sqlite3.ProgrammingError):
            return DamageError("a page of the file cannot be read")
    return StorageError("storage", f"Cannot use {path}: {error}.")


def not_a_ledger(path: Path) -> StorageError:
    return StorageError("not_a_ledger", f"{path} is not a ledger. It was left as it is.")


def read_only(path: Path) -> StorageError:
    return StorageError("read_only", f"Cannot write to {path}: the file or its folder is read-only.")


def disk_full(path: Path) -> StorageError:
    return StorageError(
        "disk_full", f"Cannot write to {path}: the disk is full. Free some space and try again."
    )
