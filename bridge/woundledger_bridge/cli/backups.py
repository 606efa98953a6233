"""`verify`, `backup` and `restore`. All three run beside a bridge."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from woundledger import StorageError
from woundledger.toolkit import (
    DamageError,
    Verdict,
    back_up,
    connect,
    restore_backup,
    verify_campaign,
)
from woundledger_bridge.cli.export_import import count_entries, known_campaign
from woundledger_bridge.cli.open_ledger import expand, locate
from woundledger_bridge.cli.options import Db
from woundledger_bridge.cli.output import say
from woundledger_bridge.cli.progress import progress_bar

_RESTORE = "Restore a backup with `woundledger restore FILE`"
_REMEDY = f"{_RESTORE}, or `woundledger export` what is sound and `import` it into a new ledger."


def verify(
    db: Db = None,
    campaign: Annotated[
        str | None, Option(metavar="NAME", help="By default, all of them.", rich_help_panel="Ledger")
    ] = None,
) -> None:
    """Check every entry and every page of the ledger."""
    with connect(locate(db), read_only=True) as database:
        sound = True
        try:
            database.check_pages()
        except DamageError as error:
            say("The file is ", ("damaged", "bold red"), f": {error.how}.")
            sound = False
        try:
            for name in database.campaigns() if campaign is None else [known_campaign(database, campaign)]:
                with progress_bar("Checking") as progress:
                    verdict = verify_campaign(database, name, progress)
                sound &= _report(verdict)
        except DamageError:
            raise StorageError(
                "damaged", f"{database.location} is too damaged to read. {_RESTORE}."
            ) from None
    if not sound:
        raise StorageError("damaged", f"{database.location} is damaged. {_REMEDY}")
    say(f"{database.location} is sound.", style="bold")


def backup(
    file: Annotated[str, Argument(metavar="FILE", help="A new file, which will be a ledger itself.")],
    db: Db = None,
    campaign: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Copy the whole ledger to a new file, checking it on the way. Safe while the bridge is serving."""
    with connect(locate(db), read_only=True) as database, progress_bar("Copying") as progress:
        if campaign is not None:
            known_campaign(database, campaign)
        copied = back_up(database, expand(file), progress)
    say(f"Backed up {database.location} to {file}: {_counted(copied)}.")


def restore(
    file: Annotated[str, Argument(metavar="FILE", help="A backup, or any other ledger file.")],
    db: Db = None,
    campaign: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Put a backup in the ledger's place, and keep what it replaces. Safe while the bridge is serving."""
    if campaign is not None:
        with connect(expand(file), read_only=True) as source:
            if source.campaigns() != [campaign]:
                raise BadParameter("restore replaces every campaign. For one, use export and import.")
    with progress_bar("Restoring") as progress:
        restored = restore_backup(expand(file), locate(db, create=True), progress)
    say(f"Restored {restored.location} from {file}: {_counted(restored.entries)}.")
    if restored.kept:
        say("What it replaced is kept as ", (str(restored.kept), "bold"))


def _counted(copied: dict[str, int]) -> str:
    campaigns = "1 campaign" if len(copied) == 1 else f"{len(copied)} campaigns"
    return f"{campaigns}, {count_entries(sum(copied.values()))}"


def _report(verdict: Verdict) -> bool:
    last, problem = verdict.last_good, verdict.damage or verdict.flaw
    if not problem:
        entries = count_entries(last.number if last else 0)
        say(f"{verdict.campaign!r} is ", ("sound", "green"), f": {entries}.")
        return True
    say(f"{verdict.campaign!r} is ", ("damaged", "bold red"), f": {problem}.")
    action = "none"
    if last:
        subject = last.command.get("target") or last.command.get("combatant")
        what = f"{last.command['type']} {subject}" if subject else last.command["type"]
        action = f"#{last.number}, {what} (id {last.id}), on {last.at.astimezone():%Y-%m-%d at %H:%M}"
    say(f"  Last good action: {action}.")
    if not verdict.damage:
        say("  Every entry is sound, so nothing is lost.")
    return False
