"""`log`: the history, oldest first."""

from itertools import islice
from typing import Annotated

from typer import Option

from woundledger.ledger.commands import GetHistory
from woundledger.views.history import whole_history
from woundledger_bridge.cli.desk import Desk
from woundledger_bridge.cli.ledgers import reading
from woundledger_bridge.cli.options import CampaignName, Db
from woundledger_bridge.cli.output import say
from woundledger_bridge.cli.printing import print_row


def log(
    combatant: Annotated[
        str | None, Option(metavar="WHO", help="One combatant's history, with who, when, before and after.")
    ] = None,
    text: Annotated[str | None, Option(metavar="WORDS", help="Only entries with all of these words.")] = None,
    last: Annotated[int | None, Option("--last", "-n", metavar="N", min=1, help="Only the newest N.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Show the history, with each entry's number and arithmetic."""
    with reading(db, campaign) as found:
        query = GetHistory(combatant=combatant and Desk(found.send).who(combatant), text=text)
        rows = whole_history(found.journal, query, newest_first=last is not None)
        row = None
        for row in reversed(list(islice(rows, last))) if last else rows:
            print_row(row, who=combatant is not None)
        if row is None:
            say("No entry matches.")
