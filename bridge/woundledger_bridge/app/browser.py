"""Shows the page, or why there is none, in the user's browser."""

import atexit
import html
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from woundledger_bridge.app import log_file
from woundledger_bridge.server.private_files import write_private

_OPENING_SECONDS = 5
_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Wound Ledger</title>'
_STYLE = "font: 17px/1.5 system-ui, sans-serif; max-width: 36em; margin: 4em auto; padding: 0 1em"
_START_AFRESH = "Rename the ledger file, open Wound Ledger again, and restore a backup on its page."
_REMEDIES = {
    "cannot_listen": "Another user of this computer may be running Wound Ledger. Ask them to quit it.",
    "damaged": _START_AFRESH,
    "not_a_ledger": _START_AFRESH,
}


def show_page(address: str) -> None:
    if sys.platform == "linux":
        # Here every user can read a program's arguments, and the address holds the key.
        write_private(_doorway(), f'{_HEAD}<meta http-equiv="refresh" content="0;url={address}">'.encode())
        address = _doorway().as_uri()
    _open(address)


def show_failure(error: Exception) -> None:
    remedy = _REMEDIES.get(getattr(error, "code", ""), "")
    lines = "".join(f"<p>{html.escape(line)}" for line in (str(error), remedy, f"Log: {log_file.path()}"))
    page = f'{_HEAD}<body style="{_STYLE}"><h1>Wound Ledger could not start</h1>{lines}'
    write_private(_doorway(), page.encode(errors="replace"))
    _open(_doorway().as_uri())


def tidy() -> None:
    with suppress(OSError):
        _doorway().unlink()


def _open(address: str) -> None:
    # A browser that was not running yet may not return until it is closed.
    opening = Thread(target=webbrowser.open, args=[address], daemon=True)
    opening.start()
    atexit.register(opening.join, _OPENING_SECONDS)


def _doorway() -> Path:
    """Not in a hidden or temporary folder, which a browser that is installed as a snap may not read."""
    return Path.home() / "wound-ledger-launch.html"
