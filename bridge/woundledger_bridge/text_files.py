"""Reads a small text file that a user supplies."""

from io import BytesIO, TextIOWrapper
from pathlib import Path

from woundledger import RefusalError


def read_text(path: Path, largest: int, what: str) -> str:
    """`largest` is in bytes, and `what` says what the file should be, as in "a character file"."""
    with path.open("rb") as file:
        content = file.read(largest + 1)
    if len(content) > largest:
        raise RefusalError("too_large", f"{path} is too large for {what}: the limit is {largest:,} bytes.")
    try:
        return TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeError:
        raise RefusalError("not_text", f"{path} is not UTF-8 text, as {what} must be.") from None
