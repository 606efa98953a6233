"""The rule sets that a campaign can play by."""

from woundledger.rules.dnd4e import Dnd4e
from woundledger.rules.gurps import Gurps
from woundledger.rules.interface import AnyRuleSet

RULE_SETS: dict[str, type[AnyRuleSet]] = {rules.name: rules for rules in (Dnd4e, Gurps)}
