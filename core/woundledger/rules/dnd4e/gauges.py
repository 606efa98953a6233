"""What trials measure of a 4e combatant."""

from collections.abc import Iterator, Sequence

from woundledger.rules.dnd4e.body import Body
from woundledger.rules.dnd4e.caps import cap
from woundledger.rules.dnd4e.facts import WoundCapped, WoundInflicted
from woundledger.rules.dnd4e.tables import Tables
from woundledger.rules.facts import Fact
from woundledger.rules.gauges import Gauges

CAPPED = "A stat reaches its cap"


class Penalties(Gauges):
    burden = "Penalty"
    perils = (CAPPED,)
    notes = (
        "Penalty is the points of all standing wounds. A small bonus, such as +3, is capped by one point.",
    )

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def carried(self, body: Body) -> int:
        return sum(wound.points for wound in body.wounds)

    def befell(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterator[str]:
        for fact in facts:
            if isinstance(fact, WoundCapped) or (
                isinstance(fact, WoundInflicted) and self._fills(fact, after)
            ):
                yield CAPPED

    def _fills(self, wound: WoundInflicted, body: Body) -> bool:
        loads = body.loads()
        return any(0 < (cap(self._tables, body, stat) or 0) <= loads[stat] for stat in wound.lowers)
