"""`Campaigns`: the page's work on the ledger. All but the coroutines are slow, and belong in a thread."""

import asyncio
import glob
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from woundledger import Ledger, RefusalError, Reply, StorageError
from woundledger.toolkit import (
    DamageError,
    Export,
    Json,
    back_up,
    backups_of,
    campaign_name,
    conform,
    connect,
    export_to,
    file_of,
    restore_backup,
    unknown,
    verify_campaign,
)
from woundledger_bridge.cli.export_import import count_entries, known_campaign
from woundledger_bridge.cli.open_ledger import accepted
from woundledger_bridge.server.jobs import MakeReplay, run_job
from woundledger_bridge.server.long_work import in_thread
from woundledger_bridge.server.messages import GetReplay
from woundledger_bridge.server.rooms import Rooms


class Done(msgspec.Struct, frozen=True):
    message: str = ""
    file: str | None = None
    """The name under which the browser saves the task's download."""
    data: object = None


class Campaigns:
    def __init__(self, db: str, rooms: Rooms) -> None:
        self.db = db
        self._rooms = rooms
        self._importing = asyncio.Lock()

    def listing(self) -> Json:
        """A damaged ledger still lists its backups: that is when they are needed."""
        backups = [
            {
                "name": name,
                "made": datetime.fromtimestamp(path.stat().st_mtime, UTC),
                "replaced": "-replaced-" in name,
            }
            for name, path in self._backups().items()
        ]
        try:
            with connect(self.db, read_only=True) as database:
                return {"ledger": database.location, "campaigns": database.campaigns(), "backups": backups}
        except StorageError as error:
            return {"problem": error.message, "campaigns": [], "backups": backups}

    def encounters(self, name: str) -> object:
        with Ledger(self.db, read_only=True) as ledger:
            return accepted(ledger.campaign(name).send({"type": "encounters"})).result

    async def replay(self, name: str, fields: Json, download: Path) -> Done:
        query = conform(fields, GetReplay, "replay")
        reply = msgspec.json.decode(await run_job(MakeReplay(None, self.db, name, query)), type=Reply)
        download.write_bytes(accepted(reply).result["html"].encode())
        if query.for_players:
            return Done("Saved the players' replay. Open it in any browser.", f"{name}-replay.html")
        return Done("Saved your replay. It holds secrets, so do not share it.", f"{name}-replay-gm.html")

    def export(self, name: str, download: Path) -> Done:
        with connect(self.db, read_only=True) as database:
            ending = export_to(database, known_campaign(database, name), download)
        lead = f"The ledger is damaged: {ending.damage}. Rescued" if ending.damage else "Exported"
        return Done(f"{lead} {count_entries(ending.entries)}.", f"{name}-{_today()}.jsonl")

    async def import_(self, upload: Path, name: str) -> Done:
        """The bridge is the ledger's only writer, so it lets go of it meanwhile."""
        with upload.open(encoding="utf-8-sig") as lines:
            try:
                source = await in_thread(lambda: Export(lines))
            except RefusalError as error:
                message = f"{error.message} If it is a backup, click “Restore a backup” instead."
                raise RefusalError(error.code, message) from None
            name = campaign_name(name.strip() or source.title.campaign)
            if name in (await in_thread(self.listing))["campaigns"]:
                message = f"The ledger has a campaign {name!r} already. Import it under another name."
                raise RefusalError("campaign_exists", message)
            async with self._importing, self._rooms.vacated("A campaign is being imported.") as ledger:
                count = await in_thread(lambda: self._import(ledger, source, name))
        rescue = (
            " It was a rescue, so it lacks what came later." if source.ending and source.ending.damage else ""
        )
        return Done(f"Imported {name!r}: {count_entries(count)}.{rescue}")

    def back_up(self, download: Path) -> Done:
        with connect(self.db, read_only=True) as database:
            copied = back_up(database, download)
        return Done(f"Backed up {count_entries(sum(copied.values()))}.", f"wound-ledger-{_today()}.db")

    def restore(self, name: str, upload: Path | None) -> Done:
        """From an uploaded file, or else from the bridge's own backup of this name."""
        if not (backup := upload or self._backups().get(name)):
            raise unknown("backup", name, self._backups())
        try:
            restored = restore_backup(backup, self.db)
        except (RefusalError, StorageError) as error:
            message = error.message.replace(str(backup), name)
            if upload and error.code in ("not_a_ledger", "missing"):
                message = f"{name} is not a backup. If it is an exported campaign, click “Import” instead."
            raise RefusalError(error.code, message) from None
        kept = (
            f" What it replaced is kept as {restored.kept}, which you can restore." if restored.kept else ""
        )
        return Done(f"Restored {count_entries(sum(restored.entries.values()))}.{kept}")

    def verify(self) -> Done:
        faults, entries = [], 0
        try:
            with connect(self.db, read_only=True) as database:
                for name in database.campaigns():
                    verdict = verify_campaign(database, name)
                    entries += (good := verdict.last_good.number if verdict.last_good else 0)
                    if problem := verdict.damage or verdict.flaw:
                        faults.append(f"{name!r} is damaged: {problem}. It is sound up to entry {good}.")
                database.check_pages()
        except DamageError as error:
            faults.append(f"The file is damaged: {error.how}.")
        if faults:
            raise StorageError("damaged", f"{' '.join(faults)} Restore a backup, or export what is sound.")
        return Done(f"The ledger is sound: {count_entries(entries)} checked.")

    def _import(self, ledger: Ledger, source: Export, name: str) -> int:
        try:
            ledger.close()
            with connect(self.db, read_only=False) as database:
                return source.import_into(database, name)
        finally:
            ledger.reopen()

    def _backups(self) -> dict[str, Path]:
        """The bridge's own, and then the ledgers that a restore replaced. Of each, the newest first."""
        if not (path := file_of(self.db)):
            return {}
        own = backups_of(path).glob("*.db")
        replaced = path.parent.glob(f"{glob.escape(path.stem)}-replaced-*{glob.escape(path.suffix)}")
        found = (*sorted(own, reverse=True), *sorted(replaced, reverse=True))
        return {each.name: each for each in found if each.stat().st_size}


def _today() -> str:
    return f"{datetime.now():%Y-%m-%d}"
