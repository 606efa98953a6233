"""The history as a document for `log --format`, and the options that it shares with `replay`."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import Annotated, Literal

from typer import Option

from woundledger import Campaign
from woundledger.engine.commands import GetHistory
from woundledger.views.history import whole_history
from woundledger.views.replay import Progress, ReplayRequest, numbered_replay
from woundledger.views.replay.scenes import find_encounter
from woundledger.views.rows import Row
from woundledger_bridge.cli.output import print_document
from woundledger_bridge.cli.progress import progress_bar
from woundledger_bridge.replay.markdown import markdown
from woundledger_bridge.replay.spreadsheet import spreadsheet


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
    rows = whole_history(campaign.journal, query, newest_first=last is not None)
    if encounter is not None:
        begun = find_encounter(campaign.journal, encounter).number
        rows = (row for row in rows if row.encounter == begun)
    for row in reversed(list(islice(rows, last))) if last else rows:
        progress(row.number, campaign.version)
        yield row
