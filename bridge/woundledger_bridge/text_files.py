"""Reads a small text file that a user supplies."""

from io import BytesIO, TextIOWrapper
from pathlib import Path

from woundledger import RefusalError


def read_text(path: Path, largest: int, what: str) -> str:
    with path.open("rb") as file:
        return as_text(file.read(largest + 1), str(path), largest, what)


def as_text(content: bytes, name: str, largest: int, what: str) -> str:
    """`largest` is in bytes, and `what` says what the file should be, as in "a character file"."""
    if len(content) > largest:
        raise RefusalError("too_large", f"{name} is too large for {what}: the limit is {largest:,} bytes.")
    try:
        return TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeError:
        raise RefusalError("not_text", f"{name} is not UTF-8 text, as {what} must be.") from None
