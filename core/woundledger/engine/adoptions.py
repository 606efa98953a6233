"""What a `tables` command makes of the rules in force."""

from msgspec import to_builtins

from woundledger.engine.events import TablesAdopted
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json


def adopt(rules: AnyRuleSet, command: Json) -> AnyRuleSet:
    """What the command leaves out stays as it is."""
    now, tables = adopted(rules), command.get("tables")
    options = now.options | command.get("options", {})
    rules = type(rules)(now.tables if tables is None else tables, options)
    return type(rules)(rules.updated_tables(), options) if command.get("update") else rules


def adopted(rules: AnyRuleSet) -> TablesAdopted:
    # In full, defaults included, so that neither an edited file nor an upgrade changes this campaign.
    return TablesAdopted(tables=to_builtins(rules.document), options=to_builtins(rules.options))
