"""GURPS character files: GCS sheets, and actors exported from Foundry."""

from os import PathLike
from pathlib import Path

import msgspec

from woundledger import RefusalError
from woundledger.rules.gurps import Gurps
from woundledger_bridge.sheets.actor import read_actor
from woundledger_bridge.sheets.character import Character, unreadable
from woundledger_bridge.sheets.gcs import read_gcs
from woundledger_bridge.text_files import read_text

RULES = Gurps

__all__ = ["RULES", "Character", "read_sheet"]

LARGEST_FILE = 20_000_000
"""In bytes. A sheet may have a portrait in it."""


def read_sheet(path: str | PathLike[str]) -> Character:
    """The file is known by what it holds, whatever its name."""
    content = read_text(Path(path), LARGEST_FILE, "a character file").strip()
    try:
        character = _read(content)
        return character._replace(name=character.name or Path(path).name.partition(".")[0] or None)
    except RefusalError as refusal:
        raise RefusalError(refusal.code, f"{path}: {refusal}") from None
    except RecursionError:
        raise unreadable(f"{path}: It is nested too deeply to be a character.") from None


def _read(content: str) -> Character:
    if not content:
        raise unreadable("It is empty.")
    if content.startswith("<"):
        raise unreadable("It is XML, as from GCA or an old GCS. Import it into Foundry and export the actor.")
    try:
        file = msgspec.json.decode(content)
    except msgspec.DecodeError as error:
        raise unreadable(f"It is neither a GCS sheet nor an exported actor: {error}.") from None
    match file:
        case {"system": dict()} | {"data": dict()}:
            return read_actor(file)
        case {"attributes": list()}:
            return read_gcs(file)
        case {"version": _, "id": _} | {"version": _, "rows": _}:
            raise unreadable("It is a GCS template, a library or an old sheet. Save a character in GCS 5.")
    raise unreadable("It is JSON, but neither a GCS sheet nor an actor exported from Foundry.")
