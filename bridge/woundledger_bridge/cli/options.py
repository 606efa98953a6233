"""Options that several subcommands take."""

from typing import Annotated

from typer import Option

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
