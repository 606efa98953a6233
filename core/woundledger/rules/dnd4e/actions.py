"""The commands of a 4e fight."""

from woundledger.rules.actions import Adjustment, Blow, Targeted, Treatment
from woundledger.rules.values import Amount, Count, Name, Reference


class Hit(Blow, frozen=True, kw_only=True):
    damage: Count | None = None
    critical: bool = False
    penalty: Name | None = None


class Surge(Targeted, frozen=True, kw_only=True, tag="surge"):
    penalty: Name | None = None
    healing: Count | None = None
    own: bool = True
    """False on the receiver of a surge that someone else paid for."""
    lost: bool = False
    """Drained and not spent: it leaves the sheet, and neither heals nor eases."""
    cause: Reference | None = None
    """The payer's surge, for one that is not `own`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cause and self.own:
            raise ValueError("only a surge that someone else paid for has a cause")

    def headline(self) -> str:
        if self.lost:
            return "{target} loses a surge"
        return "{target} spends a surge" if self.own else "A surge is spent on {target}"


class Adjust(Adjustment, frozen=True, kw_only=True):
    amounts = (*Adjustment.amounts, "temp_hp", "set_temp_hp")

    temp_hp: Count | None = None
    set_temp_hp: Count | None = None


class Treat(Treatment, frozen=True, kw_only=True):
    penalty: Name | None = None


class Rest(Targeted, frozen=True, kw_only=True, tag="rest"):
    """An extended rest."""

    hp: Amount | None = None
    """The hit points that it ends on, if not the maximum."""

    def headline(self) -> str:
        return "{target} takes an extended rest"
