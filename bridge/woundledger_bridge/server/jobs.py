"""Runs slow work in a process of low priority, so that no game waits for it.

The process reads one job from standard input, and writes a whole reply to standard output.
"""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import msgspec

from woundledger import Ledger, Reply, WoundLedgerError
from woundledger.toolkit import ReplayRequest, compile_replay, picture_sources, refusal, rotate
from woundledger_bridge.server.messages import GetReplay, ReplayPage, encode

# -P keeps the current folder, and whatever someone has left there, off the import path.
WORKER = (sys.executable, "-P", "-m", __name__)

environment: dict[str, str] | None = None
"""The worker's, if it is not this process's own. The download sets it."""

if sys.platform == "win32":
    _FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _FLAGS = 0


class Job(msgspec.Struct, frozen=True, tag=True):
    id: str | None
    db: str


class MakeReplay(Job, frozen=True):
    campaign: str
    query: GetReplay

    def do(self) -> ReplayPage:
        from woundledger_bridge.replay.document import page_of  # The bridge itself need not load it.

        with Ledger(self.db, read_only=True) as ledger:
            campaign = ledger.campaign(self.campaign)
            wanted = ReplayRequest(campaign.name, self.query.encounter, self.query.for_players)
            replay = compile_replay(campaign.journal, wanted)
            return ReplayPage(page_of(replay), picture_sources(campaign.journal, replay))


class BackUp(Job, frozen=True):
    def do(self) -> str | None:
        return str(made) if (made := rotate(self.db)) else None


async def run_job(job: Job) -> bytes:
    """The reply, ready to send. Raises `OSError` if the process fails, and ends it if cancelled."""
    # In a process group of its own, so that Ctrl+C reaches the bridge alone.
    worker = await asyncio.create_subprocess_exec(
        *WORKER,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,
        creationflags=_FLAGS,
    )
    try:
        if sys.platform != "win32":
            with suppress(OSError):  # The bridge may itself run at a lower one.
                os.setpriority(os.PRIO_PROCESS, worker.pid, 10)
        # Not as arguments, where other users could read a database's password.
        reply, _ = await worker.communicate(encode(job))
    finally:
        if worker.returncode is None:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.communicate()
    if worker.returncode:
        raise ChildProcessError(f"its process ended with status {worker.returncode}.")
    return reply


def work() -> None:
    job: MakeReplay | BackUp = msgspec.json.decode(sys.stdin.buffer.read(), type=MakeReplay | BackUp)
    try:
        reply = Reply(job.id, True, job.do())
    except WoundLedgerError as error:
        reply = refusal(job.id, error)
    sys.stdout.buffer.write(encode(reply))


if __name__ == "__main__":
    work()
