"""Hit locations for D&D 4th edition."""

from woundledger.rules.dnd4e.ruleset import Dnd4e

__all__ = ["Dnd4e"]
