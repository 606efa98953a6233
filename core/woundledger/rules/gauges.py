"""`Gauges`: what trials measure of a body, to tell how harsh a rule set is."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from woundledger.rules.facts import Fact


class Gauges:
    burden: ClassVar[str] = "Injury"
    """What `carried` counts."""
    perils: ClassVar[tuple[str, ...]] = ()
    """All that `befell` may name."""
    notes: ClassVar[tuple[str, ...]] = ("Injury is the hit points that are missing.",)
    """What those words mean, where that is not plain."""

    def carried(self, body: Any) -> int:
        """0 for the unwounded."""
        return max(int(body.max_hp - body.hp), 0) if body.max_hp and body.hp is not None else 0

    def befell(self, facts: Sequence[Fact], before: Any, after: Any) -> Iterable[str]:
        """The perils that one action brought about."""
        return ()
