"""Starts the app, or finds the one that is running."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from websockets.exceptions import WebSocketException

from woundledger import Ledger, RefusalError, StorageError
from woundledger_bridge.app import browser, log_file
from woundledger_bridge.app.bridge import AppBridge
from woundledger_bridge.app.site import CONTROL_PATH
from woundledger_bridge.server.address import LOOPBACK, Address
from woundledger_bridge.server.client import dial
from woundledger_bridge.server.discovery import Contact, find_bridges
from woundledger_bridge.server.pairing import Pairing
from woundledger_bridge.server.release import RELEASE
from woundledger_bridge.server.service import run

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
"""For a copy that was opened a moment earlier, and has the ledger but does not listen yet."""


def launch(db: str, port: int, show: Callable[[str], None]) -> None:
    """Calls `show` with the address of the page. Returns at once if another process serves it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (running := _find_app(db)):
        try:
            return _serve(db, port, show)
        except StorageError as error:
            if error.code != "locked":
                raise
            if time.monotonic() > deadline:
                message = "Another program is using the ledger, perhaps `woundledger serve`. Stop it first."
                raise RefusalError("locked", message) from None
            time.sleep(0.2)
    return show(_address(running))


def _serve(db: str, port: int, show: Callable[[str], None]) -> None:
    pairing = Pairing.of_user()
    pairing.check_files()

    def ready(bound: Address, ledger: Ledger) -> None:
        log.info("Wound Ledger %s is serving %s on port %d.", RELEASE, ledger.location, bound.port)
        show(_address(Contact(bound.port, pairing.run_key)))

    bridge = partial(AppBridge, db=db, stop=partial(signal.raise_signal, signal.SIGINT))
    with log_file.recording():
        run(db, Address(port=port), pairing, backups=True, ready=ready, make_bridge=bridge)
        log.info("Stopped.")
    browser.tidy()


def _find_app(db: str) -> Contact | None:
    """A bridge that crashed has left its contact behind, and one that `serve` runs has no page."""
    for contact in find_bridges(db):
        with suppress(OSError, WebSocketException), dial(contact, CONTROL_PATH) as connection:
            connection.send(contact.key)
            connection.recv(PATIENCE_SECONDS)
            return contact
    return None


def _address(contact: Contact) -> str:
    return f"http://{LOOPBACK}:{contact.port}/#{contact.key}"
