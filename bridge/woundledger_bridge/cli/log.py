"""`log`: the history, oldest first."""

from typing import Annotated, Literal

from typer import BadParameter, Option

from woundledger.toolkit import GetHistory
from woundledger_bridge.cli.log_formats import Audience, Encounter, For, chosen_rows, print_recap
from woundledger_bridge.cli.open_ledger import reading
from woundledger_bridge.cli.options import CampaignName, Db
from woundledger_bridge.cli.output import say
from woundledger_bridge.cli.print_entries import print_row
from woundledger_bridge.cli.session import Session


def log(
    combatant: Annotated[
        str | None, Option(metavar="WHO", help="One combatant's history, with who, when, before and after.")
    ] = None,
    text: Annotated[str | None, Option(metavar="WORDS", help="Only entries with all of these words.")] = None,
    encounter: Encounter = None,
    last: Annotated[
        int | None, Option("--last", "-n", metavar="N", min=1, max=10**9, help="Only the newest N.")
    ] = None,
    form: Annotated[
        Literal["text", "markdown", "csv"],
        Option("--format", case_sensitive=False, help="For the screen, a forum or a spreadsheet."),
    ] = "text",
    audience: Audience = For.GM,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Show the history, with each entry's number and arithmetic."""
    if form == "text" and audience is For.PLAYERS:
        raise BadParameter("--for players needs --format markdown or csv.")
    with reading(db, campaign) as found:
        combatant = combatant and Session(found.send).who(combatant)
        if form != "text":
            print_recap(found, form, combatant, encounter, audience is For.PLAYERS, text, last)
            return
        row = None
        for row in chosen_rows(found, GetHistory(combatant=combatant, text=text), encounter, last):
            print_row(row, who=combatant is not None)
        if row is None:
            say("No entry matches.")
