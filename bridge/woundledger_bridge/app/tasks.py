"""`Tasks`: all that the page shows, and all that it can ask for."""

import json
import logging
import platform
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from woundledger import RefusalError, WoundLedgerError
from woundledger.toolkit import Json, file_of
from woundledger_bridge import autostart, foundry
from woundledger_bridge.app import log_file, site
from woundledger_bridge.app.campaigns import Campaigns, Done
from woundledger_bridge.app.pair_requests import PairRequests
from woundledger_bridge.cli.open_ledger import expand, usual_ledger
from woundledger_bridge.server.address import DEFAULT_PORT, Address
from woundledger_bridge.server.bridge import Bridge
from woundledger_bridge.server.long_work import in_thread
from woundledger_bridge.server.pairing import Pairing, pairing_string
from woundledger_bridge.server.release import RELEASE

log = logging.getLogger(__name__)


class Connected(Struct, frozen=True):
    campaign: str
    origin: str
    release: str | None
    key: str | None


class Tasks:
    def __init__(
        self,
        bridge: Bridge,
        pairing: Pairing,
        requests: PairRequests,
        campaigns: Campaigns,
        stop: Callable[[], None],
    ) -> None:
        self._bridge = bridge
        self._pairing = pairing
        self._requests = requests
        self._campaigns = campaigns
        self._stop = stop

    def overview(self, port: int) -> Json:
        """What changes by itself. It reads no file, since it is worked out several times a second."""
        worlds = {
            Connected(hello.campaign, each.origin, hello.release, each.key)
            for each in self._bridge.clients
            if (hello := each.hello) and each.origin and not each.is_dismissed
        }
        return {
            "release": RELEASE,
            "port": port,
            "manifest": site.release_at(port).manifest,
            "connected": sorted(worlds, key=repr),
            # A world connects anew once it has started its campaign, which the page must then list.
            "connections": sorted(str(each.id) for each in self._bridge.clients),
            "requests": [each._asdict() for each in self._requests.waiting],
            "turned_away": self._requests.has_turned_away,
        }

    async def do(self, asked: Json, folder: Path, port: int) -> Done:
        """`folder` holds the file that came with the task as `upload`, and takes one for it as `download`."""
        campaigns, upload, download = self._campaigns, folder / "upload", folder / "download"
        match asked:
            case {"task": "settings"}:
                return Done(data=await in_thread(lambda: self._settings(port)))
            case {"task": "allow" | "refuse" as answer, "request": str(request)}:
                self._requests.answer(request, allow=answer == "allow")
            case {"task": "take_requests"}:
                self._requests.reopen()
            case {"task": "revoke", "digest": str(digest)}:
                self._pairing.keys.revoke(digest)
                self._bridge.enforce_token()
                log.info("A key was revoked.")
            case {"task": "pairing_string"}:
                return Done(data=pairing_string(Address(port=port).url, self._pairing.token()))
            case {"task": "install", "folder": str(data_folder)}:
                return await in_thread(lambda: _install(data_folder))
            case {"task": "campaigns"}:
                return Done(data=await in_thread(campaigns.listing))
            case {"task": "encounters", "campaign": str(name)}:
                return Done(data=await in_thread(lambda: campaigns.encounters(name)))
            case {"task": "replay", "campaign": str(name), "query": dict(query)}:
                return await campaigns.replay(name, query, download)
            case {"task": "export", "campaign": str(name)}:
                return await in_thread(lambda: campaigns.export(name, download))
            case {"task": "import", "campaign": str(name)}:
                return await campaigns.import_(upload, name)
            case {"task": "back_up"}:
                return await in_thread(lambda: campaigns.back_up(download))
            case {"task": "restore", "name": str(name), "kept": bool(is_kept)}:
                return await in_thread(lambda: campaigns.restore(name, None if is_kept else upload))
            case {"task": "verify"}:
                return await in_thread(campaigns.verify)
            case {"task": "autostart", "on": bool(on)}:
                autostart.turn(on, self._options(port))
            case {"task": "log"}:
                return Done(data=f"Wound Ledger {RELEASE} on {platform.platform()}\n{log_file.tail()}")
            case {"task": "quit"}:
                self._stop()
            case _:
                raise RefusalError("unknown_task", "Wound Ledger does not know this task. Reload the page.")
        return Done()

    def _settings(self, port: int) -> Json:
        found = installed = None
        with suppress(WoundLedgerError, OSError, ValueError, LookupError, TypeError):
            found = foundry.find_data_folder()
            installed = json.loads((found / "Data/modules/wound-ledger/module.json").read_bytes())["version"]
        return {
            "keys": self._pairing.keys.all(),
            "foundry": found and str(found),
            "installed": installed,
            "autostart": autostart.is_on(self._options(port)),
        }

    def _options(self, port: int) -> list[str]:
        """With which `app` runs as it does now. A database's URL is left out: it may hold a password."""
        options = [] if port == DEFAULT_PORT else ["--port", str(port)]
        if file_of(self._campaigns.db) not in (None, file_of(usual_ledger())):
            options += ["--db", self._campaigns.db]
        return options


def _install(typed: str) -> Done:
    typed = typed.strip().strip('"')  # Windows puts quotes around a path that it copies.
    target = foundry.install(expand(typed) if typed else foundry.find_data_folder())
    return Done(f"Installed in {target}. Restart Foundry, and turn on Wound Ledger under Manage Modules.")
