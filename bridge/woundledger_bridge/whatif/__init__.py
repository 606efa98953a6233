"""What `woundledger whatif` finds, in the words that the terminal and the page share."""

from msgspec import Struct
from msgspec.structs import astuple

from woundledger.toolkit import Estimate, Trials, WhatIf


class Report(Struct, frozen=True):
    ruleset: str
    title: str
    recorded: WhatIf
    trials: Trials | None
    is_built_in: bool
    """Then its recorded dice are nobody's, and only its trials are shown."""

    @property
    def own_rules(self) -> str:
        return "As written" if self.is_built_in else "As played"


OTHER_RULES = "Other rules"


def figure(estimate: Estimate, *, is_chance: bool) -> tuple[str, str]:
    """Its value and its interval, as in `12.5%` and `10.9-14.3`."""
    scale = 100 if is_chance else 1
    value, low, high = (f"{each * scale:.1f}".replace("100.0", "100") for each in astuple(estimate))
    return value + "%" * is_chance, f"{low}-{high}"
