"""Random fights for property tests, corrections and batches included. Some commands get refused.

@given(fights())
def test_something(fight):
    for command in fight.commands(campaign):
        campaign.send(command)
"""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from woundledger.rules.catalog import rule_sets

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

ACTIONS = ("enroll", "hit", "miss", "surge", "adjust", "treat", "retire", "turn", "check", "wait", "rest")
ACTIONS += ("slay", "revive")
MARKERS = ("begin", "round", "end", "tables")
COMBATANTS = {"aust": "party", "mira": "party", "ogre": "foe", "latecomer": "foe"}
PENALTIES = ["speed", "reflex", "initiative", "damage", "melee_attack", "athletics", "attack_and_damage"]
AIMS = ["cranium", "eye", "neck", "spine", "left_elbow", "toes", "hand", "rib", "genitals", "arm"]
CREATURES = {
    "body": ["quadruped", "avian", "vermiform", "amorphous", None],
    "lacks": [["head"], ["left_arm", "eye"], None],
    "tolerance": [["unliving"], ["homogenous", "no_neck"], ["diffuse"], None],
    "vulnerability": [{"cr": 2}, None],
    "damage_reduction": [2, None],
    "locations": [False, None],
    "st": [6],
}
BOXES = {"half_damage": True, "shotgun": 4, "explosion": 1, "flexible": True, "vulnerability": 2}
STORIES = [
    {},
    {"with": "Cleave", "attack": {"roll": 14, "total": 21, "against": "AC 18"}},
    {"with": "Spear", "attack": {"roll": 9, "against": 13}},
]


def battlefield(step):
    """Everyone wanders and sometimes hides, in two rooms with a wall between them, or in a cellar."""
    chance = random.Random(step // 2)
    places = [
        {"who": who, "x": chance.randrange(50, 1000, 100), "y": 150, "hidden": chance.random() < 0.1}
        for who in COMBATANTS
    ]
    scene = "cellar" if chance.random() < 0.1 else "hall"
    return {"scene": scene, "plan": {"walls": [[500, 0, 500, 900]]}, "places": places}


def fights(rulesets=None, length=40):
    rulesets = rulesets or list(rule_sets())
    return st.builds(Fight, st.sampled_from(rulesets), st.randoms(use_true_random=True), st.just(length))


class Fight:
    def __init__(self, ruleset, chance, length=40):
        self.ruleset = ruleset
        self.chance = chance
        self.length = length
        self.sent = []
        self._enrolled = []

    def __repr__(self):
        return f"Fight({self.ruleset!r}, {self.sent})"

    def commands(self, campaign):
        """Send each before asking for the next, which may depend on it."""
        yield self._note({"type": "start", "ruleset": self.ruleset, "options": self.options()})
        for combatant in list(COMBATANTS)[:3]:
            yield self._note(self._first_enrolment(combatant))
        yield self._note({"type": "begin", "name": "The ogre's bridge"})
        for step in range(self.length):
            if step == self.length // 3:
                yield self._note(self._first_enrolment("latecomer"))
            elif self._maybe(0.1):
                members = [self._note(self._any(campaign)) for _ in range(self.chance.randint(1, 3))]
                yield self._note({"type": "batch", "commands": members})
            else:
                yield self._note(self._any(campaign))

    def options(self):
        if self.ruleset == "gurps":
            return self._some(recovery=self._maybe(0.9), base_game="4e")
        choice = self.chance.choice
        options = self._some(0.7, foes_pick=self._maybe(), rest_eases=choice([0, 1, "all"]))
        wounds_on = choice(["any", "damage", "damage", "bloodied", "bloodied", "critical"])
        return options | self._some(0.6, wounds_on=wounds_on, surge_eases=choice([0, 1, 2, 3]))

    def _note(self, command):
        self.sent.append({"id": f"c{len(self.sent)}", **command, "map": battlefield(len(self.sent))})
        return self.sent[-1]

    def _maybe(self, odds=0.5):
        return self.chance.random() < odds

    def _some(self, odds=0.5, /, **fields):
        return {name: value for name, value in fields.items() if self._maybe(odds)}

    def _anyone(self):
        return self.chance.choice(self._enrolled)

    def _earlier(self, *types):
        ids = [command["id"] for command in self.sent if not types or command["type"] in types]
        return self.chance.choice(ids or ["nothing"])

    def _first_enrolment(self, combatant):
        self._enrolled.append(combatant)
        fields = {"combatant": combatant, "name": combatant.title(), "side": COMBATANTS[combatant]}
        return {"type": "enroll", **fields, "stats": self._first_stats()}

    def _first_stats(self):
        return self._stats() | ({"ht": self.chance.randint(9, 13)} if self.ruleset == "gurps" else {})

    def _stats(self):
        between = self.chance.randint
        if self.ruleset == "gurps":
            kind = self._some(0.15, **{stat: self.chance.choice(each) for stat, each in CREATURES.items()})
            return self._some(max_hp=between(8, 30), dr=between(0, 3), pain_threshold="low") | kind
        lowered = {"speed": between(4, 7), "reflex": between(10, 17), "melee_attack": between(0, 8)}
        usual = self._some(0.8, max_hp=between(10, 50), damage=between(0, 5), initiative=2, **lowered)
        return usual | self._some(0.1, locations=self._maybe())

    def _any(self, campaign):
        return self._correction(campaign) if self._maybe(0.4) else self._action()

    def _action(self):
        between = self.chance.randint
        amount = self.chance.choice(["hp", "hp", "shift", "set"] + ["temp_hp"] * (self.ruleset == "dnd4e"))
        adjust = {amount: between(0 if amount == "temp_hp" else -15, 15)}
        if causes := [each for each in self.sent if each["type"] in ("hit", "surge")]:
            cause = self.chance.choice(causes)
            adjust |= {"cause": cause["id"], "target": cause["target"]} if self._maybe() else {}
        hits = [{"cause": each["id"], "target": each["target"]} for each in causes if each["type"] == "hit"][
            -3:
        ]
        story = STORIES[len(self.sent) % len(STORIES)]
        weighted = [
            (10, {"type": "hit", **self._some(0.8, attacker=self._anyone()), **self._blow(), **story}),
            (3, {"type": "adjust", **adjust, **self._some(0.3, observed={"hp": between(-9, 9)})}),
            (3 * bool(hits), {"type": "adjust", "hp": -between(1, 15), **self.chance.choice(hits or [{}])}),
            (1, {"type": "treat"}),
            (1, {"type": "miss", "attacker": self._anyone(), **story}),
            (0.4, {"type": "retire"}),
            (1, {"type": "enroll", "combatant": self._anyone(), "stats": self._stats()}),
            (0.5, {"type": "enroll", "combatant": "mira", "side": self.chance.choice(["party", "foe"])}),
            (1, {"type": "round"}),
            (0.3, {"type": "tables", "options": self.options()}),
            (0.4, {"type": "slay"}),
            (1, {"type": "revive", **self._some(hp=between(1, 20))}),
        ]
        if self.ruleset == "dnd4e":
            penalty = self._some(0.3, penalty=self.chance.choice(PENALTIES))
            weighted += [(5, {"type": "surge", **penalty}), (0.5, {"type": "turn"})]
            made = {"hp": between(1, 20), "observed": {"hp": between(0, 9), "surges": between(-1, 3)}}
            gift = {"own": False, "cause": self._earlier("surge")}
            weighted += [
                (1, {"type": "rest", **(made if self._maybe() else {})}),
                (2, {"type": "surge", **gift}),
            ]
        else:
            weighted += [
                (5, {"type": "turn", "moved": self._maybe()}),
                (1.5, {"type": "wait", "seconds": self.chance.choice([between(1, 200), 900, 60 * 86400])}),
                (1, {"type": "check", "location": "left_elbow"}),
            ]
        action = self.chance.choices([each for _, each in weighted], [weight for weight, _ in weighted])[0]
        if action["type"] in MARKERS:
            return action
        action |= self._some(0.15, before=self._earlier(*ACTIONS, *("round", "batch") * self._maybe(0.2)))
        if action["type"] in ("enroll", "wait"):
            return action
        return {"target": self._anyone(), **action, **self._some(0.1, secret=True)}

    def _blow(self):
        choice, between = self.chance.choice, self.chance.randint
        if self.ruleset == "gurps":
            return {
                "damage": between(0, 10),
                "damage_type": choice(["cr", "cut", "imp", "pi"]),
                **self._some(aim=choice(AIMS), dice=self._some(part=between(1, 6), knockout=between(3, 18))),
                **self._some(0.05, **BOXES),
            }
        dice = self._some(location=between(1, 20), save=between(1, 14))
        return self._some(damage=between(0, 20), critical=self._maybe(), penalty=choice(PENALTIES), dice=dice)

    def _omission(self):
        first = self.chance.choice(
            [each for each in self.sent if each["type"] == "enroll" and "name" in each]
        )
        anew = self._some(
            0.3, name=f"{first['name']} the Elder", alias="Someone", side=self.chance.choice(["party", "foe"])
        )
        anew |= {"stats": self._first_stats()} if self._maybe() or not anew else {}
        action, changes = self.chance.choice(
            [
                (self._earlier("hit"), {"type": "miss"}),
                (self._earlier("miss", "miss", "hit"), {"type": "hit", **self._blow()}),
                (self._earlier("hit"), {"type": "hit"}),
                *[(first["id"], anew)] * 2,
                (self._earlier("begin"), self.chance.choice([{"name": "The ford"}, {"revealed": 10**6}])),
            ]
        )
        return {"action": action, "changes": changes}

    def _correction(self, campaign):
        pending = campaign.state().pending
        if pending and self._maybe(0.4):
            choice = self.chance.choice(pending)
            return {"type": "choose", "action": choice.action, "penalty": self.chance.choice(choice.options)}
        kind = self.chance.choices(["undo", "redo", "amend", "rewind"], [4, 3, 4, 0.4])[0]
        if kind == "amend" and self._maybe(0.35):
            return {"type": "amend", **self._omission()}
        if kind == "amend":
            fields = [
                *self._blow().items(),
                ("target", self._anyone()),
                ("aim", None),
                ("secret", self._maybe()),
            ]
            fields += [("penalty", None)] * (self.ruleset == "dnd4e")
            action = self._earlier("hit") if self._maybe(0.7) else self._earlier()
            return {
                "type": "amend",
                "action": action,
                "changes": dict(self.chance.sample(fields, 2)[self._maybe() :]),
            }
        if kind == "redo":
            undone = [each["action"] for each in self.sent if each["type"] == "undo" and "action" in each]
            return {"type": "redo", **self._some(0.7, action=self.chance.choice([*undone, self._earlier()]))}
        return {"type": kind, **self._some(0.8 if kind == "undo" else 1, action=self._earlier())}
