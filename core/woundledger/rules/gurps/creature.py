"""One combatant's body under the tables in force: what it has, what it has lost, and what it shrugs off."""

from functools import cached_property

from woundledger.rules.gurps.anatomy import Spot, sided
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.creature_tables import ranked
from woundledger.rules.gurps.sheet import meanings
from woundledger.rules.gurps.tables import Tables


class Creature:
    def __init__(self, tables: Tables, body: Body) -> None:
        self._tables, self._body = tables, body
        self.anatomy = tables.anatomy(body.stats.body)
        self.tolerances = tables.creatures.with_included(body.stats.tolerance)

    @cached_property
    def lacking(self) -> frozenset[str]:
        """The locations that it never had."""
        places = [
            *self._body.stats.lacks,
            *(part for each in self.tolerances.values() for part in each.lacks),
        ]
        if self.anatomy is not self._tables.humanoid:
            places += self.anatomy.empty_joints
        return self.anatomy.named_by(places) - {self.anatomy.flesh.name} if places else frozenset()

    @cached_property
    def lost(self) -> frozenset[str]:
        lost: set[str] = set()
        for condition in self._body.conditions.distinct if self._tables.has_creatures else ():
            if condition.kind == "amputated":
                lost.update(self.anatomy.carried_off(condition.location))
            if condition.kind == "decapitated" and (neck := self.anatomy.locations.get(condition.location)):
                lost.update(self.anatomy.named_by([neck.area]))
        return frozenset(lost)

    def has(self, location: str) -> bool:
        return location not in self.lacking and location not in self.lost

    def first_there(self, spot: Spot) -> Spot:
        return next((each for each in self.anatomy.chain(spot) if self.has(each.name)), self.anatomy.flesh)

    def place_meant(self, aim: str) -> Spot | None:
        """A wolf's "left leg" is its left front leg, and its "skull" the cranium. It has no "hand"."""
        aims = self.anatomy.aims
        if aim in aims:
            return aims[aim]
        side = next((side for side in ("left", "right") if aim.startswith(f"{side}_")), None)
        bare = aim.removeprefix(f"{side}_")
        names = [bare, *meanings("aims", bare)]
        rank, limb = ranked(names[-1])
        names += (sided(rank, other) for other in meanings("limbs", limb))
        fitting = (
            each for name in names for each in aims.values() if name in (each.name, ranked(each.name)[1])
        )
        spot = next(fitting, None)
        return spot and aims.get(sided(side, spot.name))
