"""`encounters`: the campaign's fights."""

from msgspec import convert
from rich.table import Table

from woundledger.toolkit import Encounter, Json
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import console, print_json, say, text
from woundledger_bridge.cli.session import open_session


def encounters(as_json: AsJson = False, db: Db = None, campaign: CampaignName = None) -> None:
    """List the campaign's fights."""
    with open_session(db, campaign, read_only=True) as session:
        found = session.ask("encounters")
    if as_json:
        print_json(found)
    else:
        print_encounters(found["encounters"])


def print_encounters(listed: list[Json]) -> None:
    if not listed:
        say("No encounter has begun. Begin one with: woundledger begin NAME")
        return
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Number", justify="right", style="cyan")
    table.add_column("Encounter", overflow="fold", style="bold")
    table.add_column("Began")
    table.add_column("Rounds", justify="right")
    table.add_column("Entries", justify="right")
    table.add_column(style="yellow")
    for each in convert(listed, list[Encounter]):
        table.add_row(
            str(each.number),
            text(each.name),
            f"{each.began.astimezone():%Y-%m-%d %H:%M}",
            str(each.rounds),
            str(each.last - each.number + 1),
            "" if each.ended else "under way",
        )
    console().print(table)
