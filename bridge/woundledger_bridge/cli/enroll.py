"""`start`, `enroll` and `retire`."""

import itertools
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from woundledger import RefusalError
from woundledger.toolkit import Json, rule_sets
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.arguments import given
from woundledger_bridge.cli.open_ledger import writing
from woundledger_bridge.cli.options import Before, CampaignName, Db, Expect, Preview, Reason, Secret, Targets
from woundledger_bridge.cli.output import say, warn
from woundledger_bridge.cli.rules import NAMES, RuleOptions
from woundledger_bridge.cli.session import Session, open_session
from woundledger_bridge.sheets import RULES, Character, read_sheet
from woundledger_bridge.table_files import read_tables


def start(
    ruleset: Annotated[
        str | None, Argument(metavar="RULESET", help=f"{NAMES}. A file of tables names its own.")
    ] = None,
    option: RuleOptions = None,
    tables: Annotated[Path | None, Option(metavar="FILE", help="Play by these edited tables.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Start a campaign."""
    command = given(type="start", ruleset=ruleset, options=arguments.assignments(option))
    if tables:
        file = read_tables(tables)
        if ruleset and ruleset.lower() != file.ruleset:
            raise RefusalError("invalid_tables", f"{tables} holds tables for {file.ruleset}, not {ruleset}.")
        command |= given(ruleset=file.ruleset, tables=file.tables, options=file.options | command["options"])
    elif not ruleset:
        raise BadParameter(f"name the rule set, {NAMES}.")
    with writing(db, campaign, create=True) as send:
        try:
            Session(send).record(command)
        except RefusalError as refusal:
            if refusal.code != "already_started":
                raise
            raise RefusalError(refusal.code, f"{refusal} For another, add --campaign NAME.") from None


def enroll(
    combatant: Annotated[str, Argument(metavar="ID", help="A short word to type, such as aust.")],
    stats: Annotated[
        list[str] | None,
        Argument(
            metavar="STAT=VALUE", help="As in hp=32. A dot names a part of a stat. More ids may come first."
        ),
    ] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="By default, the id.")] = None,
    foe: Annotated[
        bool | None, Option("--foe/--party", help="Players never see a foe's name or numbers.")
    ] = None,
    alias: Annotated[str | None, Option(metavar="NAME", help="The name that players see.")] = None,
    file: Annotated[
        Path | None, Option("--from", metavar="FILE", help="A GCS sheet or a Foundry actor export.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, max=200, help="So many alike, numbered: goblin1, goblin2 ...")
    ] = None,
    secret: Secret = False,
    before: Before = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Add a combatant, or give one new stats."""
    more = list(itertools.takewhile(lambda word: "=" not in word, stats or ()))
    for word in more:
        # A stat that has lost its "=" must not become a combatant.
        if name or not word[:1].isalpha() or any(word.lower() in each.stats for each in rule_sets().values()):
            raise BadParameter(f"{word!r} is not NAME=VALUE." + " --name is for one combatant." * bool(name))
    fields = arguments.assignments((stats or [])[len(more) :])
    sheet = read_sheet(file) if file else None
    side = None if foe is None else "foe" if foe else "party"
    past = arguments.forgotten(before, preview, expect, reason)
    with open_session(db, campaign, read_only=preview) as session:
        ids = [each for word in (combatant, *more) for each in _numbered(session, word, count)]
        if sheet:
            name, fields = name or sheet.name, _stats_from(sheet, fields, session, ids[0]) | fields
        common = given(type="enroll", name=name, alias=alias, side=side, stats=fields or None, secret=secret)
        session.record(*(common | past | {"combatant": each} for each in ids), is_told=bool(sheet))


def retire(
    targets: Targets,
    secret: Secret = False,
    before: Before = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Take combatants out of the state. They stay in the history."""
    common = given(type="retire", secret=secret) | arguments.forgotten(before, preview, expect, reason)
    with open_session(db, campaign, read_only=preview) as session:
        session.record(*(common | {"target": session.who(each)} for each in targets))


def _numbered(session: Session, word: str, how_many: int | None) -> list[str]:
    if how_many is None:
        return [session.who(word, by_name=False)]  # A second goblin is another goblin.
    taken = {each.casefold() for each in session.ask("roster")["combatants"]}
    free = (each for number in itertools.count(1) if (each := f"{word}{number}").casefold() not in taken)
    return list(itertools.islice(free, how_many))


def _stats_from(sheet: Character, typed: Json, session: Session, combatant: str) -> Json:
    if (ruleset := session.ask("rules")["ruleset"]) != RULES.name:
        raise RefusalError(
            "wrong_ruleset", f"--from reads {RULES.title} characters, and this campaign plays {ruleset}."
        )
    read = session.ask("stats", stats=sheet.stats | typed)
    for line in (f"Name: {sheet.name or 'not given'}", *read["lines"]):
        say(line)
    for warning in read["warnings"]:
        warn(warning)
    if not session.has_met(combatant):
        return sheet.stats
    say("Enrolled before, so the ledger's count of hit points stays.")
    return {stat: value for stat, value in sheet.stats.items() if stat != "hp"}
