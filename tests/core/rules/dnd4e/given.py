"""Given a body, when an action, then these facts: the 4e rule with no ledger around it."""

from msgspec.structs import replace

from woundledger.engine.combatant import Combatant
from woundledger.rules.dice import ActionDice
from woundledger.rules.dnd4e import Dnd4e
from woundledger.rules.dnd4e.actions import Adjust, Hit, Surge, Treat
from woundledger.rules.interface import Context
from woundledger.views.state import publish


class Given:
    def __init__(self, options=None, **stats):
        self.rules = Dnd4e(options=options)
        self.body = self.rules.enroll(None, self.rules.check_stats(None, stats))
        self._actions = 0

    def when(self, action, dice=None):
        self._actions += 1
        context = Context(
            ActionDice(dice or {}, {}, b"secret", "action"), is_foe=lambda combatant: combatant == "ogre"
        )
        facts = list(self.rules.decide(self.body, action, context))
        for fact in facts:
            self.body = self.rules.evolve(self.body, replace(fact, action=f"a{self._actions}"))
        return facts

    def hit(self, location=1, save=1, **fields):
        return self.when(Hit(target="aust", **fields), {"location": location, "save": save})

    def surge(self, target="aust", **fields):
        return self.when(Surge(target=target, **fields))

    def adjust(self, **fields):
        return self.when(Adjust(target="aust", **fields))

    def treat(self, **fields):
        return self.when(Treat(target="aust", **fields))

    @property
    def then(self):
        return publish(self.rules, Combatant("aust", "Aust", self.body))


def kinds(facts):
    return [type(fact).__name__ for fact in facts]


def offered(facts):
    return {offer.penalty: offer.points for offer in facts[-1].offers}
