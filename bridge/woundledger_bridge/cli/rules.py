"""`rules show`, `rules export` and `rules use`: the tables that a campaign plays by."""

from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from typer import Argument, BadParameter, Option, Typer

from woundledger import RefusalError
from woundledger.toolkit import AnyRuleSet, Chart, Json, rule_set, rule_sets, write_whole
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.help import Group, Subcommand
from woundledger_bridge.cli.open_ledger import expand, reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import console, print_document, print_json, say, text
from woundledger_bridge.cli.print_entries import print_hanging
from woundledger_bridge.cli.session import open_session
from woundledger_bridge.table_files import read_tables, write_tables

NAMES = " or ".join(rule_sets())
RuleSetName = Annotated[
    str | None,
    Option("--ruleset", metavar="NAME", help=f"{NAMES} as written, in place of a campaign's tables."),
]
RuleOptions = Annotated[
    list[str] | None, Option("--option", "-o", metavar="NAME=VALUE", help="`rules show` lists them.")
]
TablesFile = Annotated[
    Path | None, Option("--tables", metavar="FILE", help="Edited tables, in place of a campaign's.")
]

rules = Typer(cls=Group, help="Show, export or change the tables.", no_args_is_help=True)


def rules_meant(ruleset: str | None, tables: Path | None, db: str | None, campaign: str | None) -> AnyRuleSet:
    """Those that the options name, or else the campaign's."""
    ruleset = ruleset and ruleset.lower()
    if tables:
        file = read_tables(expand(tables))
        if ruleset not in (None, file.ruleset):
            raise BadParameter(f"{tables} holds tables for {file.ruleset}, not {ruleset}.")
        return file.rules()
    if ruleset is not None:
        return rule_set(ruleset)()
    try:
        with reading(db, campaign) as found:
            return found.journal.rules()
    except RefusalError as refusal:
        if refusal.code not in ("no_ledger", "not_started"):
            raise
        message = f"No campaign has started. For a house rule as written, add --ruleset {NAMES}."
        raise RefusalError(refusal.code, message) from None


@rules.command(cls=Subcommand)
def show(
    ruleset: RuleSetName = None,
    tables: TablesFile = None,
    as_json: AsJson = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Print the tables, aim penalties and rulings in force."""
    in_force = rules_meant(ruleset, tables, db, campaign)
    handbook = in_force.handbook()
    if as_json:
        lexicon = in_force.lexicon()
        shown = {"ruleset": lexicon.ruleset, "options": lexicon.options, "tables": lexicon.tables}
        print_json(shown | {"rulings": handbook.rulings})
        return
    for chart in handbook.charts:
        _print_chart(chart)
    say("Rulings", style="bold")
    for ruling in handbook.rulings:
        print_hanging(text(ruling), first=text("  - "), indent=4)
    if not (ruleset or tables) and (additions := in_force.lexicon().additions):
        offer_update(additions)


@rules.command(cls=Subcommand)
def export(
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A new file. By default, the tables are printed.")
    ] = None,
    ruleset: RuleSetName = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Write the tables in force as commented TOML, to edit."""
    content = write_tables(rules_meant(ruleset, None, db, campaign))
    if file is None or str(file) == "-":
        print_document(content)
        return
    if expand(file).exists():
        raise RefusalError("file_exists", f"{file} exists, and may hold your edits. Name a new file.")
    write_whole(expand(file), content.encode(), replace=False)
    say(f"Wrote {file}. Edit it, then play by it with: woundledger rules use {file}")


@rules.command(cls=Subcommand)
def use(
    file: Annotated[Path | None, Argument(metavar="FILE", help="Edited tables.")] = None,
    option: RuleOptions = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Play by other tables or options from now on. Past actions keep those of their time."""
    if not (file or option):
        raise BadParameter("give a file of tables, an --option, or both.")
    command: Json = {"type": "tables", "options": arguments.assignments(option)}
    if file:
        edited = read_tables(expand(file))
        command |= {"tables": edited.tables, "options": edited.options | command["options"]}
    with open_session(db, campaign) as session:
        session.record(command)


@rules.command(cls=Subcommand)
def update(db: Db = None, campaign: CampaignName = None) -> None:
    """Add what this release's tables have and the campaign's lack. Your own edits stay."""
    with open_session(db, campaign) as session:
        if session.ask("rules")["additions"]:
            session.record({"type": "tables", "update": True})
        else:
            say("The tables are up to date.")


def offer_update(additions: list[str]) -> None:
    say("Newer tables are available. From the time that you adopt them:", style="bold")
    for addition in additions:
        print_hanging(text(addition), first=text("  - "), indent=4)
    say("Your own edits stay. To adopt them: woundledger rules update")


def _print_chart(chart: Chart) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim")
    for column in chart.columns:
        table.add_column(text(column), overflow="fold")
    for row in chart.rows:
        table.add_row(*map(text, row))
    say(chart.title, style="bold")
    console().print(table)
    say()
