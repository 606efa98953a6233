"""`whatif`: the campaign, an encounter or a built-in day again, under other rules."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import Annotated

from msgspec import to_builtins
from rich import box
from rich.table import Table
from rich.text import Text
from typer import BadParameter, Option

from woundledger import Campaign, RefusalError
from woundledger.toolkit import (
    Json,
    Measure,
    Question,
    Trials,
    WhatIf,
    counted,
    file_of,
    rule_set,
    rule_sets,
    trials,
    unknown,
    what_if,
    write_whole,
)
from woundledger_bridge.cli.open_ledger import expand, reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db, Encounter
from woundledger_bridge.cli.output import console, print_document, print_json, say, text
from woundledger_bridge.cli.print_entries import print_hanging
from woundledger_bridge.cli.progress import progress_bar
from woundledger_bridge.cli.replay import check_page_path
from woundledger_bridge.cli.rules import NAMES, RuleOptions, TablesFile, other_rules
from woundledger_bridge.whatif import OTHER_RULES, Report, figure
from woundledger_bridge.whatif.day import built_in_day, has_day
from woundledger_bridge.whatif.page import page_of

BUILT_IN_TRIALS = 1000
MOST_SHOWN = 12
"""Creatures in one table of the terminal. A long campaign has thousands of foes."""


def whatif(
    option: RuleOptions = None,
    tables: TablesFile = None,
    encounter: Encounter = None,
    count: Annotated[
        int | None, Option("--trials", metavar="N", min=2, help="Also play it this often with fresh dice.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Another seed gives the trials other dice.")] = 0,
    ruleset: Annotated[
        str | None, Option(metavar="NAME", help=f"Play the built-in day of {NAMES}, not a campaign.")
    ] = None,
    as_json: AsJson = False,
    html: Annotated[str | None, Option(metavar="FILE", help="Write one page with charts.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Play it all again under other options or tables. Nothing is recorded."""
    if ruleset and encounter:
        raise BadParameter("a built-in day is played whole, so --ruleset takes no --encounter.")
    if html == "-" and as_json:
        raise BadParameter("only one of --json and --html can be printed. Name a file for the page.")
    if html:
        check_page_path(expand(html))
    question = Question(**other_rules(tables, option), encounter=encounter)
    with ExitStack() as stack:
        try:
            found = None if ruleset else stack.enter_context(reading(db, campaign))
        except RefusalError as refusal:
            if refusal.code not in ("no_ledger", "not_started") or campaign or encounter:
                raise
            found = None
        if found:
            reports = [_report(found, question, count, seed, is_built_in=False)]
        else:
            reports = [*_built_in_days(ruleset, question, count or BUILT_IN_TRIALS, seed)]
    if html == "-":
        print_document(page_of(reports))
        return
    if html:
        write_whole(expand(html), page_of(reports).encode())
    if not (found or ruleset or as_json):
        # A mistyped --db must not pass for a campaign's figures. A database's URL may hold a password.
        where = f" in {db}" if db and file_of(db) else ""
        say(f"No campaign has started{where}, so a built-in day is played.", style="dim")
    if as_json:
        by_rule_set = {each.ruleset: _as_json(each) for each in reports}
        print_json(by_rule_set if len(reports) > 1 else by_rule_set[reports[0].ruleset])
    elif html:
        say("Wrote the page to ", (html, "bold"))
        if found:
            say("It is for the GM: it includes foes' names and secret actions.", style="dim")
    else:
        for each in reports:
            _print_report(each)
        if found and not (option or tables or count):
            say("To try other rules, add -o NAME=VALUE or --tables FILE. For fresh dice, add --trials 1000.")


def _built_in_days(name: str | None, question: Question, count: int, seed: int) -> Iterator[Report]:
    """Of the rule set that is named, or else of each that has all the options which were given."""
    name = name or (question.tables or {}).get("ruleset")
    named = [rule_set(name.lower())] if name else [*rule_sets().values()]
    if not (offered := {each: each.options_type.__struct_fields__ for each in named if has_day(each)}):
        raise RefusalError("no_demo", f"The rule set {name} comes with no built-in day. Start a campaign.")
    options = [*chain(*offered.values())]
    if misspelt := [each for each in question.options if each not in options]:
        raise unknown("option", misspelt[0], options)
    if not (chosen := [each for each, own in offered.items() if question.options.keys() <= set(own)]):
        known = (f"{each.name} has {', '.join(own)}" for each, own in offered.items())
        raise RefusalError("invalid_command", f"No rule set has all of these options: {'; '.join(known)}.")
    for rules in chosen:
        with built_in_day(rules(), seed) as day:
            yield _report(day, question, count, seed, is_built_in=True)


def _report(
    found: Campaign, question: Question, count: int | None, seed: int, *, is_built_in: bool
) -> Report:
    with progress_bar("Playing again") as progress:
        recorded = what_if(found.journal, question, progress)
    with progress_bar("Rolling", "trials", long=50) as progress:
        rolled = trials(found.journal, question, count, seed, progress) if count else None
    rules = found.journal.rules()
    subject = (
        "An adventuring day" if is_built_in else recorded.subject if question.encounter else "The campaign"
    )
    return Report(rules.name, f"{subject} in {rules.title}", recorded, rolled, is_built_in)


def _as_json(report: Report) -> Json:
    return {"ruleset": report.ruleset, **to_builtins(report.recorded), "trials": report.trials}


def _print_report(report: Report) -> None:
    say(report.title, style="bold underline")
    for line in (*report.recorded.changes, *report.recorded.left_out[:MOST_SHOWN]):
        print_hanging(text(line, style="cyan"), indent=2)
    if not report.is_built_in:
        say()
        _print_recorded(report.recorded)
    if report.trials:
        say()
        _print_trials(report.trials, report.own_rules)
    say()


def _print_recorded(answer: WhatIf) -> None:
    print_hanging(text(answer.sentences[0], style="bold"), indent=0)
    if changed := [each for each in answer.endings if each.did != each.would]:
        table = _table("Creature", "How it ended", "How it would have ended")
        for each in changed[:MOST_SHOWN]:
            table.add_row(text(each.name, style="bold"), text(str(each.did)), text(str(each.would)))
        _print_table(table, len(changed))
    if parting := answer.parting:
        say()
        say(f"They first part at #{parting.number}: {parting.headline}", style="bold")
        print_hanging(text("; ".join(parting.did)), first=text(("  It went:            ", "dim")), indent=22)
        print_hanging(
            text("; ".join(parting.would)), first=text(("  It would have gone: ", "dim")), indent=22
        )


def _print_trials(rolled: Trials, own_rules: str) -> None:
    say(f"With fresh dice: {rolled.count:,} trials", style="bold")
    if not rolled.creatures:
        say("Nobody was hit.")
        return
    table = _table("", own_rules, *(OTHER_RULES, "Change") * (len(rolled.creatures[0].spread) > 1))
    for creature in rolled.creatures[:MOST_SHOWN]:
        table.add_row(text((creature.name, "bold"), (f", {counted(creature.hits, 'hit')}", "dim")))
        for each in creature.measures:
            table.add_row(text(f"  {each.name}"), *_cells(each))
    _print_table(table, len(rolled.creatures))
    say()
    for note in rolled.notes:
        print_hanging(text(note, style="dim"), indent=0)


def _cells(measure: Measure) -> Iterator[Text]:
    for estimate in filter(None, (measure.did, measure.would)):
        value, interval = figure(estimate, is_chance=measure.is_chance)
        yield text(value, (f" ({interval})", "dim"))
    if change := measure.change:
        scale = 100 if measure.is_chance else 1
        yield text(f"{change.value * scale:+z.1f}", (f" ±{(change.high - change.value) * scale:.1f}", "dim"))


def _table(*columns: str) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim"
    )
    for column in columns:
        table.add_column(column, overflow="fold")
    return table


def _print_table(table: Table, creatures: int) -> None:
    console().print(table)
    if creatures > MOST_SHOWN:
        say(f"And {creatures - MOST_SHOWN} more. --html and --json give everyone.", style="dim")
