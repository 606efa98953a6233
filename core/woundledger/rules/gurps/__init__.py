"""Revised hit locations for GURPS."""

from woundledger.rules.gurps.ruleset import Gurps

__all__ = ["Gurps"]
