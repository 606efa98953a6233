"""`export` and `import`: one campaign's whole history, out of a ledger and into another."""

import sys
from io import TextIOWrapper
from typing import Annotated

from typer import Argument, Option

from woundledger import RefusalError, StorageError
from woundledger.toolkit import (
    Export,
    SqlDatabase,
    campaign_name,
    connect,
    export_campaign,
    export_to,
    only_campaign,
    unknown,
)
from woundledger_bridge.cli.open_ledger import expand, locate
from woundledger_bridge.cli.options import CampaignName, Db
from woundledger_bridge.cli.output import say, warn
from woundledger_bridge.cli.progress import progress_bar


def export(
    file: Annotated[str, Argument(metavar="FILE", help="JSON Lines to write, or - for standard output.")],
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Write a campaign's whole history to a file, or rescue the sound part of a damaged one."""
    with connect(locate(db), read_only=True) as database, progress_bar("Exporting") as progress:
        name = known_campaign(database, campaign)
        if file == "-":
            ending = export_campaign(database, name, sys.stdout.buffer, progress)
        else:
            ending = export_to(database, name, expand(file), progress)
    if ending.damage:
        raise StorageError(
            "rescued",
            f"The ledger is damaged: {ending.damage}. Rescued {count_entries(ending.entries)} to {file}.",
        )
    if file != "-":
        say(f"Exported {name!r} to {file}: {count_entries(ending.entries)}.")


def import_(
    file: Annotated[str, Argument(metavar="FILE", help="Made by `export`, or - for standard input.")],
    db: Db = None,
    campaign: Annotated[
        str | None,
        Option(metavar="NAME", help="By default, the name that it had.", rich_help_panel="Ledger"),
    ] = None,
) -> None:
    """Read an export into a ledger that lacks that campaign: all of it or nothing."""
    with TextIOWrapper(sys.stdin.buffer if file == "-" else expand(file).open("rb"), "utf-8-sig") as lines:
        source = Export(lines)
        name = campaign_name(source.title.campaign if campaign is None else campaign)
        with (
            connect(locate(db, create=True), read_only=False) as database,
            progress_bar("Importing") as progress,
        ):
            count = source.import_into(database, name, progress)
    say(f"Imported {name!r} into {database.location}: {count_entries(count)}.")
    if source.ending and source.ending.damage:
        warn(f"This export was a rescue, so it lacks what came after #{count}.")


def known_campaign(database: SqlDatabase, name: str | None) -> str:
    try:
        known = database.campaigns()
    except StorageError:
        if name is None:
            raise
        return name  # The list is damaged, and its rows may not be.
    if not known:
        raise RefusalError("not_started", "The ledger is empty.")
    if name is not None and name not in known:
        raise unknown("campaign", name, known)
    return name or only_campaign(known)


def count_entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"
