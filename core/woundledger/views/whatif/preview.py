"""What a GM is shown before adopting other options or tables."""

from fractions import Fraction

from msgspec import Struct, to_builtins

from woundledger.engine.adoptions import adopt
from woundledger.engine.journal import Journal
from woundledger.rules.display import Chart
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json, spoken
from woundledger.views.encounters import encounters
from woundledger.views.odds import by_area, location_odds
from woundledger.views.table_changes import rule_changes
from woundledger.views.whatif.recorded import what_if
from woundledger.views.whatif.script import Question


class RulesPreview(Struct, frozen=True, kw_only=True):
    """For the GM alone: the last fight includes its secret actions."""

    changes: list[str]
    odds: list[Chart]
    last_fight: list[str]
    """How it would have gone. Empty if nothing would change, or nothing has been fought."""


def preview_rules(journal: Journal, options: Json, tables: Json | None) -> RulesPreview:
    now = journal.rules()
    other = adopt(now, {"options": options, "tables": tables})
    changes, last_fight = rule_changes(now, other), []
    if changes and (fought := encounters(journal, -1)):
        # In full, since that fight may have been played by older rules than those in force.
        options, tables = to_builtins(other.options), to_builtins(other.document)
        question = Question(options=options, tables=tables, encounter=fought[-1].number)
        last_fight = what_if(journal, question).sentences
    compared = [now] if other.document == now.document else [now, other]
    return RulesPreview(changes=changes, odds=[_landings(compared)], last_fight=last_fight)


def _landings(compared: list[AnyRuleSet]) -> Chart:
    odds = [by_area(rules, location_odds(rules)) for rules in compared]
    places = dict.fromkeys(place for each in odds for place in each)
    rows = [(spoken(p), *(f"{float(each.get(p, Fraction())):.1%}" for each in odds)) for p in places]
    return Chart("Where a blow lands", ("Place", "Now", "Changed")[: 1 + len(odds)], rows)
