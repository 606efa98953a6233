"""`odds`: the exact chances of each location and outcome."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from rich.table import Table
from typer import Argument, BadParameter, Option

from woundledger.toolkit import (
    AnyRuleSet,
    Blow,
    BlowOdds,
    Json,
    blow_odds,
    by_area,
    fields_of,
    figure_named,
    location_odds,
    parse,
    read,
    spoken,
    state_of,
    unknown,
)
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.actions import DeclaredOptions, hit_fields, taking
from woundledger_bridge.cli.open_ledger import expand, reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import console, print_json, say, text
from woundledger_bridge.cli.rules import RuleSetName, TablesFile, rules_meant
from woundledger_bridge.cli.session import Session
from woundledger_bridge.sheets import read_sheet

LONGEST_BAR = 40
_OF_A_TARGET = DeclaredOptions(lambda rules: fields_of(rules.stats))
_OF_A_BLOW = DeclaredOptions(
    lambda rules: (f for f in hit_fields(rules) if f.name not in ("attacker", "penalty"))
)


@taking(*_OF_A_BLOW.parameters(), *_OF_A_TARGET.parameters())
def odds(
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="TARGET | STAT=VALUE",
            help="Who is struck: a combatant of the campaign, stats such as hp=12, or both.",
        ),
    ] = None,
    ruleset: RuleSetName = None,
    tables: TablesFile = None,
    sheet: Annotated[
        Path | None, Option("--from", metavar="FILE", help="The target's character file.")
    ] = None,
    combatant: Annotated[
        str | None, Option("--combatant", metavar="WHO", help="The target, as it is now.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
    campaign: CampaignName = None,
    **typed: Any,
) -> None:
    """Work out where blows land and, given a target, what one may do."""
    rules = rules_meant(ruleset, tables, db, campaign)
    targets = [word for word in words or () if "=" not in word] + ([combatant] if combatant else [])
    if len(targets) + bool(sheet) > 1:
        raise BadParameter("give one target at a time.")
    stats = read_sheet(expand(sheet)).stats if sheet else {}
    stats |= arguments.assignments(word for word in words or () if "=" in word)
    stats = read(stats | _OF_A_TARGET.read(typed, rules.name), [type(rules)])
    blow = read(_OF_A_BLOW.read(typed, rules.name), [type(rules)])
    aim = blow.pop("aim", None)
    body = _enrolled(rules, targets[0], db, campaign) if targets else None
    needs_more = any(field.required and field.name != "target" for field in hit_fields(type(rules)))
    if not blow and (needs_more or not (targets or stats)):
        # Where a blow lands depends on none of the numbers that an enrolment needs.
        numbers = {field.name: 10 for field in fields_of(rules.stats) if field.required and not body}
        body = rules.enroll(body, rules.check_stats(body, numbers | stats))
        _report(rules, _where(rules, aim, body), None, as_json=as_json)
        return
    body = rules.enroll(body, rules.check_stats(body, stats))
    hit = parse({"type": "hit", "target": "anyone", "aim": aim, **blow}, type(rules))
    assert isinstance(hit, Blow)
    found = blow_odds(rules, body, hit)
    _report(rules, found.locations, found, as_json=as_json)


def _where(rules: AnyRuleSet, aim: str | None, body: object) -> dict[str, Fraction]:
    usual = [place.name for place in rules.places()]
    if aim is not None and aim not in (*usual, *rules.aliases):
        shown = figure_named(rules.figures, rules.figure(body)).regions
        if not shown.keys() & rules.regions.get(aim, ()):
            raise unknown("location", aim, usual)
    return location_odds(rules, aim, body)


def _enrolled(rules: AnyRuleSet, word: str, db: str | None, campaign: str | None) -> object:
    with reading(db, campaign) as found:
        if found.ruleset != rules.name:
            raise BadParameter(f"the campaign plays by {found.ruleset}, not {rules.name}.")
        combatant = Session(found.send).who(word)
        found.journal.require_enrolled(combatant)
        return state_of(found.journal, combatant).body


def _report(
    rules: AnyRuleSet, locations: dict[str, Fraction], blow: BlowOdds | None, *, as_json: bool
) -> None:
    if as_json:
        report: Json = {"locations": _fractions(locations)}
        if blow:
            report["wound"] = str(blow.wound)
        if blow and blow.injury:
            report |= {"injury": _fractions(blow.injury), "conditions": _fractions(blow.conditions)}
        print_json(report)
        return
    areas = by_area(rules, locations)
    has_areas = len(areas) > 1 and areas.keys() != locations.keys()
    if has_areas:
        _print_bars("Where it lands, by area", areas)
    # Dozens of parts would push what was asked about off the screen.
    if not (blow and has_areas):
        _print_bars("Where it lands", locations or {"no location": Fraction(1)})
    if blow and blow.injury:
        _print_bars("Injury", {str(injury): chance for injury, chance in blow.injury.items()})
        _print_bars("Conditions", blow.conditions or {"any": Fraction()}, whole=Fraction(1))
    elif blow:
        _print_bars("What it does", {"wound": blow.wound, "no wound": 1 - blow.wound}, whole=Fraction(1))


def _fractions(chances: Mapping[str, Fraction] | Mapping[int, Fraction]) -> dict[str, str]:
    return {str(name): str(chance) for name, chance in chances.items()}


def _print_bars(title: str, chances: Mapping[str, Fraction], whole: Fraction | None = None) -> None:
    """`whole` is the chance that fills a bar: by default, the greatest."""
    screen, whole = console(), whole or max(chances.values())
    rows = [(spoken(name), str(chance), f"{float(chance):.1%}") for name, chance in chances.items()]
    taken = sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True)) + 2
    longest = max(min(screen.width - taken, LONGEST_BAR), 5)
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    for justify in ("left", "right", "right", "left"):
        table.add_column(justify=justify, overflow="fold")
    for row, chance in zip(rows, chances.values(), strict=True):
        bar = _bar(chance / whole * longest, ascii_only=screen.options.ascii_only)
        table.add_row(*map(text, row), text(bar, style="cyan"))
    say(title, style="bold")
    screen.print(table)
    say()


def _bar(cells: Fraction, *, ascii_only: bool) -> str:
    """Any chance above nothing shows."""
    if not cells:
        return ""
    if ascii_only:
        return "#" * max(round(cells), 1)
    full, eighths = divmod(max(round(cells * 8), 1), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
