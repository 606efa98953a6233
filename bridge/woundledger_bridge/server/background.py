"""The bridge's background tasks: watching the token, making way for a restore, and making backups."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

import msgspec

from woundledger import Ledger, Reply, StorageError, WoundLedgerError
from woundledger.toolkit import is_wanted
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.jobs import BackUp, run_job
from woundledger_bridge.server.rooms import Rooms

log = logging.getLogger(__name__)

TOKEN_CHECK_SECONDS = 1
RESTORE_CHECK_SECONDS = 0.5
BACKUP_CHECK_SECONDS = 600
"""The store decides whether one is due."""


async def watch_token(bridge: Bridge) -> None:
    while True:
        await asyncio.sleep(TOKEN_CHECK_SECONDS)
        # An unreadable token lets nobody new in, and is reported to whoever tries.
        with suppress(OSError, WoundLedgerError):
            bridge.enforce_token()


async def make_way_for_restores(rooms: Rooms, path: Path) -> None:
    while True:
        await asyncio.sleep(RESTORE_CHECK_SECONDS)
        if is_wanted(path):
            async with rooms.vacated() as ledger:
                await _lend(ledger, path)


async def _lend(ledger: Ledger, path: Path) -> None:
    log.info("Letting go of the ledger, for a restore.")
    try:
        ledger.close()
    except OSError as error:
        log.error("%s", error)
    said = None
    while True:
        await asyncio.sleep(RESTORE_CHECK_SECONDS / 5)
        if is_wanted(path):
            continue
        try:
            ledger.reopen()
            return log.info("Serving the ledger again.")
        except StorageError as error:
            if said != (said := error.message):
                log.error("%s", error)


async def keep_backups(db: str, *, is_empty: bool) -> None:
    if is_empty:
        await asyncio.sleep(BACKUP_CHECK_SECONDS)
    while True:
        try:
            reply = msgspec.json.decode(await run_job(BackUp(None, db)), type=Reply)
            if reply.error:
                log.error("No backup was made. %s", reply.error.message)
            elif reply.result:
                log.info("Backed up to %s", reply.result)
        except OSError as error:
            log.error("No backup was made: %s", error)
        await asyncio.sleep(BACKUP_CHECK_SECONDS)
