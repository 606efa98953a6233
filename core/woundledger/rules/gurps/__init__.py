"""Revised hit locations for GURPS."""

from woundledger.rules.gurps.ruleset import Gurps
from woundledger.rules.gurps.sheet import Row, Sheet, Trait

__all__ = ["Gurps", "Row", "Sheet", "Trait"]
