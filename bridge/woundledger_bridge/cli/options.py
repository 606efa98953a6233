"""Options that several subcommands take."""

from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Argument, Option

Db = Annotated[
    str | None,
    Option(
        "--db",
        metavar="PATH_OR_URL",
        envvar="WOUNDLEDGER_DB",
        help="The ledger. By default, a file in your data folder.",
        rich_help_panel="Ledger",
    ),
]
CampaignName = Annotated[
    str | None,
    Option(
        "--campaign",
        metavar="NAME",
        envvar="WOUNDLEDGER_CAMPAIGN",
        help="Needed only if the ledger has several.",
        rich_help_panel="Ledger",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON, for programs.")]

Target = Annotated[str, Argument(metavar="TARGET", help="A combatant's id or name.")]
Targets = Annotated[list[str], Argument(metavar="TARGET", help="Ids or names. Several make one action.")]
TargetsOrParty = Annotated[
    list[str] | None, Argument(metavar="TARGET", help="Ids or names. By default, the party.")
]
Secret = Annotated[bool, Option("--secret", help="Leave it out of what players see.")]
Rolls = Annotated[
    list[str] | None,
    Option(
        "--roll",
        "-r",
        metavar="DIE=N",
        help="A die rolled by hand: save=12, or faces as in area=3,4,4. The ledger rolls the rest.",
    ),
]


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

_correction = partial(Option, rich_help_panel="Correction")
Before = Annotated[
    str | None,
    _correction("--before", metavar="ENTRY", help="It was forgotten: put it just before this entry."),
]
Preview = Annotated[bool, _correction("--preview", help="Say what would change, and record nothing.")]
Expect = Annotated[
    str | None, _correction("--expect", metavar="CODE", help="From a preview: refuse any other outcome.")
]
Reason = Annotated[str | None, _correction("--reason", metavar="TEXT", help="Why, for the log.")]
Keep = Annotated[
    list[str] | None,
    _correction("--keep", metavar="ENTRY", help="A linked hit-point entry to leave as it is."),
]
