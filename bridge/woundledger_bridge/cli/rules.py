"""`rules show`, `rules export` and `rules use`: the tables that a campaign plays by."""

from pathlib import Path
from typing import Annotated

from rich import box
from rich.table import Table
from typer import Argument, BadParameter, Option, Typer

from woundledger import RefusalError
from woundledger.toolkit import (
    AnyRuleSet,
    Chart,
    Json,
    Question,
    rule_set,
    rule_sets,
    spoken_stat,
    what_if,
    write_whole,
)
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.help import Group, Subcommand
from woundledger_bridge.cli.open_ledger import expand, reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import console, print_document, print_json, say, text
from woundledger_bridge.cli.print_entries import print_hanging
from woundledger_bridge.cli.progress import progress_bar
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
    """Print the tables, aim penalties, options and rulings in force."""
    in_force = rules_meant(ruleset, tables, db, campaign)
    handbook, lexicon = in_force.handbook(), in_force.lexicon()
    if as_json:
        shown = {"ruleset": lexicon.ruleset, "options": lexicon.options, "tables": lexicon.tables}
        print_json(shown | {"rulings": handbook.rulings})
        return
    for chart in handbook.charts:
        _print_chart(chart)
    if form := in_force.option_form():
        rows = [(each.name, spoken_stat(lexicon.options[each.name]), each.help) for each in form]
        _print_chart(Chart("Options", ("Option", "Now", "What it does"), rows))
    say("Rulings", style="bold")
    for ruling in handbook.rulings:
        print_hanging(text(ruling), first=text("  - "), indent=4)
    if not (ruleset or tables) and (additions := lexicon.additions):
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
    preview: Annotated[
        bool, Option("--preview", help="Say how the last fight would have gone, and record nothing.")
    ] = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Play by other tables or options from now on. Past actions keep those of their time."""
    if not (file or option):
        raise BadParameter("give a file of tables, an --option, or both.")
    change = other_rules(file, option)
    if preview:
        _preview(change, db, campaign)
        return
    with open_session(db, campaign) as session:
        session.record({"type": "tables", **change})


def other_rules(file: Path | None, option: list[str] | None) -> Json:
    """The `options` and any `tables` that were named. An `--option` wins over the file's."""
    options = arguments.assignments(option)
    if not file:
        return {"options": options}
    edited = read_tables(expand(file))
    return {"tables": edited.tables, "options": edited.options | options}


def _preview(change: Json, db: str | None, campaign: str | None) -> None:
    with reading(db, campaign) as found, progress_bar("Playing again") as progress:
        fight = "last" if found.send({"type": "encounters"}).result["encounters"] else None
        answer = what_if(found.journal, Question(**change, encounter=fight), progress)
    for line in answer.changes or ["Nothing would change."]:
        say(line, style="bold")
    for sentence in answer.sentences:
        print_hanging(text(sentence), first=text("  - "), indent=4)
    say("Nothing was recorded. For the whole campaign, or with fresh dice: woundledger whatif", style="dim")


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
