"""What a running bridge does now and then, until it is cancelled."""

import asyncio
import logging
from contextlib import suppress

import msgspec

from woundledger import Reply, WoundLedgerError
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.jobs import BackUp, run_job

log = logging.getLogger(__name__)

TOKEN_CHECK_SECONDS = 1
BACKUP_CHECK_SECONDS = 600
"""The store decides whether one is due."""


async def watch_token(bridge: Bridge) -> None:
    while True:
        await asyncio.sleep(TOKEN_CHECK_SECONDS)
        # An unreadable token lets nobody new in, and is reported to whoever tries.
        with suppress(OSError, WoundLedgerError):
            bridge.enforce_token()


async def keep_backups(db: str, *, is_empty: bool) -> None:
    if not is_empty:
        await _back_up(db)
    while True:
        await asyncio.sleep(BACKUP_CHECK_SECONDS)
        await _back_up(db)


async def _back_up(db: str) -> None:
    try:
        reply = msgspec.json.decode(await run_job(BackUp(None, db)), type=Reply)
    except OSError as error:
        log.error("No backup was made: %s", error)
        return
    if reply.error:
        log.error("No backup was made. %s", reply.error.message)
    elif reply.result:
        log.info("Backed up to %s", reply.result)
