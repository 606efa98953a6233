"""The history as a document for `log --format`, and the options that it shares with `replay`."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from typer import Option

from woundledger import Campaign
from woundledger.toolkit import (
    GetHistory,
    Progress,
    ReplayRequest,
    Row,
    find_encounter,
    markdown,
    numbered_replay,
    spreadsheet,
    whole_history,
)
from woundledger_bridge.cli.output import print_document
from woundledger_bridge.cli.progress import progress_bar


class For(StrEnum):
    GM = "gm"
    PLAYERS = "players"


Audience = Annotated[
    For, Option("--for", case_sensitive=False, help="Players get no foe's name or numbers, and no secret.")
]
Encounter = Annotated[
    str | None,
    Option("--encounter", metavar="WHICH", help="One fight: its number in `encounters`, its name, or last."),
]


def print_recap(
    campaign: Campaign,
    form: Literal["markdown", "csv"],
    combatant: str | None = None,
    encounter: str | None = None,
    for_players: bool = False,
    text: str | None = None,
    last: int | None = None,
) -> None:
    journal, query = campaign.journal, GetHistory(combatant=combatant, text=text)
    with progress_bar("Writing") as progress:
        rows = chosen_rows(campaign, query, encounter, last, progress)
        if form == "csv":
            pieces = spreadsheet(journal, rows, for_players=for_players)
        else:
            only = {row.number for row in rows} if combatant or text or last else None
            wanted = ReplayRequest(campaign.name, encounter, for_players)
            pieces = markdown(numbered_replay(journal, wanted, progress), only)
        document = "".join(pieces)
    print_document(document)


def chosen_rows(
    campaign: Campaign,
    query: GetHistory,
    encounter: str | None,
    last: int | None,
    progress: Progress = lambda done, total: None,
) -> Iterator[Row]:
    """Oldest first."""
    begun = None if encounter is None else find_encounter(campaign.journal, encounter).number
    for row in whole_history(campaign.journal, query, begun, last):
        progress(row.number, campaign.version)
        yield row
