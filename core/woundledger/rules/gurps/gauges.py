"""What trials measure of a GURPS combatant."""

from collections.abc import Iterator, Sequence

from woundledger.rules.facts import Fact
from woundledger.rules.gauges import Gauges
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import ConditionGained, LimbAmputated, OutlookRolled
from woundledger.rules.gurps.health import vitality
from woundledger.rules.gurps.tables import Tables


class Injuries(Gauges):
    perils = ("Knocked out", "Crippled", "Maimed", "Killed")
    notes = (
        *Gauges.notes,
        "Maimed means that a part is cut off, or that an eye, an ear or the use of a limb is lost for good.",
    )

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def befell(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterator[str]:
        for fact in facts:
            match fact:
                case ConditionGained(kind="unconscious"):
                    yield "Knocked out"
                case ConditionGained(kind="crippled"):
                    yield "Crippled"
                case ConditionGained(kind="blinded" | "deafened") if not self._tables.options.recovery:
                    yield "Maimed"
                case LimbAmputated() | OutlookRolled(outlook="permanent"):
                    yield "Maimed"
        if vitality(self._tables, after) == "dead" != vitality(self._tables, before):
            yield "Killed"
