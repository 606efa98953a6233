"""`log`: the history, oldest first."""

from collections.abc import Iterator
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from woundledger.toolkit import (
    GetHistory,
    ReplayRequest,
    Row,
    find_encounter,
    markdown,
    numbered_replay,
    spreadsheet,
    whole_history,
)
from woundledger_bridge.cli.arguments import reference
from woundledger_bridge.cli.open_ledger import reading
from woundledger_bridge.cli.options import Audience, CampaignName, Db, Encounter, For
from woundledger_bridge.cli.output import print_document, say
from woundledger_bridge.cli.print_entries import print_row
from woundledger_bridge.cli.progress import progress_bar
from woundledger_bridge.cli.session import Session


def log(
    entry: Annotated[str | None, Argument(metavar="ENTRY", help="Only this one, with who and when.")] = None,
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
        Option("--format", case_sensitive=False, help="For the GM's screen, a forum or a spreadsheet."),
    ] = "text",
    audience: Audience = For.GM,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Show the history, with each entry's number and arithmetic.

    For players, choose --format markdown or csv.
    """
    if form == "text" and audience is For.PLAYERS:
        raise BadParameter("--for players needs --format markdown or csv.")
    with reading(db, campaign) as found:
        journal, for_players = found.journal, audience is For.PLAYERS
        query = GetHistory(
            combatant=combatant and Session(found.send).who(combatant),
            text=text,
            action=entry and reference(entry),
        )
        begun = None if encounter is None else find_encounter(journal, encounter).number
        rows = whole_history(journal, query, begun, last)
        if form == "text":
            row = None
            for row in rows:
                print_row(row, who=bool(combatant or entry))
            if row is None:
                say("No entry matches.")
            return
        with progress_bar("Writing") as progress:

            def counted() -> Iterator[Row]:
                for row in rows:
                    progress(row.number, found.version)
                    yield row

            if form == "csv":
                pieces = spreadsheet(journal, counted(), for_players=for_players)
            else:
                only = {row.number for row in counted()} if entry or combatant or text or last else None
                since = 0 if only is None else min(only, default=found.version)
                wanted = ReplayRequest(found.name, encounter, for_players, since)
                pieces = markdown(numbered_replay(journal, wanted, progress), only)
            document = "".join(pieces)
    print_document(document)
