"""Kill a real bridge while it writes, again and again, and hold the ledger to what it acknowledged."""

import os
import random
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from tests.bridge.server.harness import TOKEN, ProcessBridge
from tests.core.store.ledgers import OPENING, hit, hits_taken, play, sound_entries
from woundledger import Ledger


def kill_during_writes(db, folder, kills, seed=1):
    """Raises `AssertionError` at the first command that is lost, doubled or half recorded."""
    chance, numbers, tally = random.Random(seed), count(1), Counter()
    with Ledger(db) as ledger:
        play(ledger.campaign("keep"), OPENING)
    acknowledged, unanswered = [], []
    for kills_left in reversed(range(kills + 1)):
        bridge = ProcessBridge(folder / "bridge.log", "--port", 0, "--db", db)
        try:
            client = bridge.join()
            for command in unanswered:
                acknowledged.append((command, client.do(command)["number"]))
            hp = client.do({"type": "state"})["combatants"]["aust"]["hp"]
            assert 100_000 - hp == sum(len(_hits(command)) for command, _ in acknowledged)
            if kills_left:
                answered, unanswered = _write_until_killed(bridge, client, chance, numbers)
                acknowledged += answered
        finally:
            bridge.stop()
        if kills_left:
            tally["recorded but never acknowledged"] += _check(db, acknowledged, unanswered)
            tally["sent again"] += len(unanswered)
    assert sound_entries(db, "keep") >= len(acknowledged)
    return {"kills": kills, "acknowledged": len(acknowledged), **tally}


def _hits(command):
    return command.get("commands", [command])


def _write_until_killed(bridge, client, chance, numbers):
    """A few commands are always on their way, so the kill finds the bridge at work."""
    killer = threading.Timer(chance.uniform(0, 0.05), bridge.process.kill)
    fuse, answered, in_flight = chance.randint(1, 40), [], []
    with suppress(ConnectionClosed):
        while True:
            while len(in_flight) < 4:
                hits = [hit(next(numbers)) for _ in range(chance.choice([1, 1, 1, 5]))]
                batch = {"type": "batch", "id": f"b{next(numbers)}", "commands": hits}
                in_flight.append(batch if len(hits) > 1 else hits[0])
                client.send(in_flight[-1])
            reply = client.reply()
            assert (reply["id"], reply["ok"]) == (in_flight[0]["id"], True), reply
            answered.append((in_flight.pop(0), reply["result"]["number"]))
            if len(answered) == fuse:
                killer.start()
    assert bridge.process.wait() == -9
    return answered, in_flight


def _check(db, acknowledged, unanswered):
    """Before anything is sent again. Returns how many commands landed without a reply."""
    with Ledger(db, read_only=True) as ledger:
        campaign = ledger.campaign("keep")
        recorded = campaign.journal.index.numbers
        assert [
            command["id"] for command, number in acknowledged if recorded.get(command["id"]) != number
        ] == []
        landed = [command for command in unanswered if command["id"] in recorded]
        whole = [*(command for command, _ in acknowledged), *landed]
        assert hits_taken(campaign) == sum(len(_hits(command)) for command in whole)
    return len(landed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], scratch)
        os.environ["WOUNDLEDGER_TOKEN"] = TOKEN
        counts = kill_during_writes(Path(scratch, "ledger.db"), Path(scratch), int(sys.argv[1]))
    print(", ".join(f"{number:,} {what}" for what, number in counts.items()))
    print("None was lost, doubled or half recorded.")
