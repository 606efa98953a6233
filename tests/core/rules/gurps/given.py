"""Given a body, when an action, then this outcome: the GURPS rule with no ledger around it."""

from functools import cache

from msgspec.structs import replace

from woundledger.rules.actions import Adjustment, Turn
from woundledger.rules.dice import ActionDice
from woundledger.rules.gurps import Gurps
from woundledger.rules.gurps.actions import Check, Hit, Treat, Wait
from woundledger.rules.gurps.tables import HEALTH_DIE
from woundledger.rules.interface import Context

PASS, FAIL = 3, 18


@cache
def rules_with(**options):
    return Gurps(options=options)


def released_tables():
    """As the first release stored them."""
    return {name: section for name, section in Gurps.shipped_tables().items() if name not in Gurps.additions}


class Given:
    def __init__(self, options=None, tables=None, ht=10, **stats):
        self.rules = Gurps(tables, options) if tables else rules_with(**options or {})
        self.body = self.rules.enroll(None, self.rules.check_stats(None, {"ht": ht, **stats}))
        self._actions = 0

    def when(self, action, rolls=PASS, dice=None):
        """Every roll against HT that `dice` does not name shows `rolls`. Returns the result."""
        self._actions += 1
        given = {name: rolls for name, die in self.rules.dice.items() if die == HEALTH_DIE} | (dice or {})
        self.rules.check(self.body, action)
        decided = self.rules.decide(
            self.body, action, Context(ActionDice(given, {}, b"", ""), lambda _: False)
        )
        self.facts = [replace(fact, action=f"a{self._actions}") for fact in decided]
        before = self.body
        for fact in self.facts:
            self.body = self.rules.evolve(self.body, fact)
        self.lines = list(self.rules.narrate(self.facts, before, self.body))
        return self.rules.result(self.facts)

    def hit(self, aim, damage, damage_type="cr", rolls=PASS, dice=None, **fields):
        return self.when(
            Hit(target="sam", aim=aim, damage=damage, damage_type=damage_type, **fields), rolls, dice
        )

    def turn(self, rolls=PASS, moved=False, **dice):
        return self.when(Turn(target="sam", moved=moved), rolls, dice)

    def check(self, location, use):
        return self.when(Check(target="sam", location=location), use)

    def wait(self, seconds):
        return self.when(Wait(seconds=seconds))

    def treat(self, **fields):
        return self.when(Treat(target="sam", **fields))

    def adjust(self, **fields):
        return self.when(Adjustment(target="sam", **fields))

    def fact(self, kind):
        return next(fact for fact in self.facts if isinstance(fact, kind))

    @property
    def vitality(self):
        return self.rules.vitality(self.body, "party")

    @property
    def rolled(self):
        return [roll.name for fact in self.facts for roll in fact.rolls]

    @property
    def told(self):
        return [line.text for line in self.lines]

    @property
    def kinds(self):
        return [condition.kind for condition in self.body.conditions]

    @property
    def conditions(self):
        return [(condition.kind, condition.location) for condition in self.body.conditions]

    @property
    def wounds(self):
        return [(wound.location, wound.injury) for wound in self.body.wounds]
