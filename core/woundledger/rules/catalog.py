"""The rule sets that a campaign can play by: the two house rules, and those of installed packages."""

from functools import cache
from importlib.metadata import entry_points

from woundledger.errors import WoundLedgerError, unknown
from woundledger.rules.dnd4e import Dnd4e
from woundledger.rules.gurps import Gurps
from woundledger.rules.interface import AnyRuleSet


@cache
def rule_sets() -> dict[str, type[AnyRuleSet]]:
    found: dict[str, type[AnyRuleSet]] = {rules.name: rules for rules in (Dnd4e, Gurps)}
    for entry_point in entry_points(group="woundledger.rule_sets"):
        try:
            rules = entry_point.load()
            if rules.name in found:
                raise ValueError(f"the name {rules.name!r} is taken")
            if not all(str(fact.__struct_config__.tag).startswith(f"{rules.name}.") for fact in rules.facts):
                raise ValueError(f"the tag of each fact must begin with '{rules.name}.'")
        except Exception as error:
            message = f"Cannot load the rule set {entry_point.value}: {error}. Upgrade or remove its package."
            raise WoundLedgerError("bad_rule_set", message) from error
        found[rules.name] = rules
    return found


def rule_set(name: str) -> type[AnyRuleSet]:
    if name not in rule_sets():
        raise unknown("rule set", name, rule_sets())
    return rule_sets()[name]
