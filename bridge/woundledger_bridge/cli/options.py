"""Options that several subcommands take."""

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
Attacker = Annotated[str | None, Option("--by", metavar="WHO", help="The attacker.")]
Damage = Annotated[int | None, Option("--damage", "-d", metavar="N", help="The damage rolled.")]
Aim = Annotated[str | None, Option("--aim", metavar="PLACE", help="Where it lands, in place of a roll.")]
Pick = Annotated[
    str | None,
    Option("--pick", "-p", metavar="PENALTY", help="The penalty that is picked.", rich_help_panel="D&D 4e"),
]
DamageType = Annotated[
    str | None, Option("--type", "-t", metavar="TYPE", help="cr, cut, imp, pi ...", rich_help_panel="GURPS")
]
Critical = Annotated[bool, Option("--crit", help="A critical hit.", rich_help_panel="D&D 4e")]
Dr = Annotated[
    int | None, Option(metavar="N", help="In place of the target's armour.", rich_help_panel="GURPS")
]
Divisor = Annotated[float | None, Option(metavar="N", help="The armour divisor.", rich_help_panel="GURPS")]
IgnoresDr = Annotated[
    bool, Option("--ignores-dr", help="No DR counts, not even the skull's.", rich_help_panel="GURPS")
]
Missile = Annotated[
    bool, Option("--missile", help="Through an eye, it reaches the brain.", rich_help_panel="GURPS")
]
Severs = Annotated[bool, Option("--severs", help="It can amputate, as a cut can.", rich_help_panel="GURPS")]
