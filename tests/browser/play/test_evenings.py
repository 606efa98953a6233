"""An outage changes nothing in the record: one random evening is played with outages, and again without."""

import json
import random
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import NEW_WORLD
from tests.browser.harness.bridge import Bridge
from tests.browser.play.fight import API, HP, SURGES, await_quiet, await_status, button, light, prompt

STEPS = 36
COMPARED = ("type", "by", "before", "encounter", "round", "stands", "headline", "steps", "dice")

# The ledger's dice follow from each action's id, so both evenings must make up the same ids.
SEED_IDS = """(seed) => {
    crypto.getRandomValues = (bytes) => bytes.map(() => (seed = (seed * 48271) % 2147483647));
}"""


class Evening:
    """Ann plays the hero. The GM plays two foes, one of which is deleted when it has had enough."""

    def __init__(self, table, bridge, seed, picks):
        self.table, self.bridge, self.picks = table, bridge, picks
        self.dice = random.Random(seed)
        self.has_own_rolls = table.generation == 13
        table.setting("wound-ledger.ownRolls", self.has_own_rolls)
        self.hero = table.creature("Aust", owner="ann", **self.STATS)
        self.foes = [table.creature(name, token={"displayName": 50}, **self.STATS) for name in ("Orc", "Imp")]
        self.gm, self.ann = table.join("gm", bridge=bridge), table.join("ann")
        self.outage = self.corpse = None
        self.step = self.rolls_made = 0
        await_status(self.gm, "Ready")
        table.settle()

    def play(self, mishaps, afterthoughts):
        """`afterthoughts` are the steps at which the GM corrects the past, which needs the bridge."""
        moves = [self.MOVES[index % len(self.MOVES)] for index in range(STEPS)]
        self.dice.shuffle(moves)
        moves[2:2] = ["begin"]
        for step in range(5, STEPS, 8):
            moves[step : step + 3] = ["slay", *moves[step : step + 3], "revive"]
        moves[-6:-6] = ["delete"]
        for self.step, move in enumerate([*moves, "end"]):
            for mishap in mishaps.get(self.step, ()):
                getattr(self, mishap)()
            if self.step % 7 == 0 and self.roll():
                await_quiet(self.table)
            for tab in (self.gm, self.ann):
                tab.eval(SEED_IDS, self.dice.randrange(1, 2**31))
            if self.step in afterthoughts:
                self.remember()
            elif self.outage == "stopped":
                self.remember_in_vain()
            getattr(self, move)()
            await_quiet(self.table) if self.outage == "suspended" else self.table.settle()
        self.recover()
        while self.roll():
            self.table.settle()
        assert bool(self.rolls_made) == self.has_own_rolls
        return self.outcome()

    def outcome(self):
        rows = self.bridge.history(limit=500)["rows"][::-1]
        # The HUD makes up an id in one way while the link is up, and in another while it is down.
        numbers = {row["players"]["key"]: row["number"] for row in rows if row["players"]}
        for pick in filter(None, self.picks.values()):
            pick[0] = numbers.get(pick[0], pick[0])
        told = json.dumps(self.bridge.state())
        for row in rows:
            told = told.replace(json.dumps(row["id"]), str(row["number"]))
        state = json.loads(told)
        for combatant in state["combatants"].values():
            del combatant["owed"]  # What the sheets had shown by themselves depends on when they were paid.
        sheets = [self.ann.read(self.hero, path) for path in self.POOLS]
        sheets.append(self.ann.read(self.foes[0], self.POOLS[0]))
        for tab in (self.gm, self.ann):
            tab.leave()
        return [{field: row[field] for field in COMPARED} for row in rows], state, sheets

    def stop(self):
        self.bridge.stop()
        self.outage = "stopped"

    def suspend(self):
        self.bridge.suspend()
        self.outage = "suspended"

    def reload(self):
        self.gm.reload()

    def recover(self):
        if self.outage:
            self.bridge.start() if self.outage == "stopped" else self.bridge.resume()
            self.gm.pair(self.bridge)
        self.outage = None
        expect(light(self.gm)).to_have_text("Wound Ledger")
        self.table.settle()

    def remember(self):
        """A miss had been forgotten, and then turns out to have hit. And a hit had missed."""
        rows = self.bridge.history(limit=500)["rows"][::-1]
        before = self.dice.choice([row for row in rows if row["type"] in ("hit", "turn")])["number"]
        ask = f"(command) => {API}.send(command)"
        miss = {"type": "miss", "id": f"forgotten.{self.step}", "target": self.hero.uuid, "before": before}
        miss = self.gm.eval(ask, miss)
        retyped = {miss["number"]: {"type": "hit", **self.BLOW}}
        if hits := [row["number"] for row in rows if row["type"] == "hit" and row["stands"]]:
            retyped[self.dice.choice(hits)] = {"type": "miss"}
        for action, changes in retyped.items():
            self.gm.eval(ask, {"type": "amend", "action": action, "changes": changes})
        self.table.settle()

    def remember_in_vain(self):
        hit = {"target": self.hero.uuid, "before": 2, **self.BLOW}
        assert self.gm.eval(f"(hit) => {API}.hit(hit).catch(({{ code }}) => code)", hit) == "offline"

    def roll(self):
        """Ann makes the oldest of her own rolls, if one waits."""
        waiting = prompt(self.ann).locator("[data-penalty='']").all()[:1]
        for each in waiting:
            each.click()
            self.rolls_made += 1
        return bool(waiting)

    def begin(self):
        self.gm.start_combat({self.hero: 20, self.foes[0]: 10})

    def turn(self):
        if self.gm.eval("Boolean(game.combat)"):
            self.gm.next_turn()

    def end(self):
        self.gm.end_combat()

    def delete(self):
        self.gm.delete(self.foes.pop())

    def slay(self):
        self.corpse = self.dice.choice([self.hero, self.foes[0]])
        self.gm.toggle_status(self.corpse, "dead", active=True)

    def revive(self):
        self.gm.toggle_status(self.corpse, "dead", active=False)

    def anyone(self):
        return self.dice.choice([self.hero, *self.foes])


class Dnd4eEvening(Evening):
    STATS = {"hp": 80}
    BLOW = {"damage": 4}
    POOLS = (HP, SURGES)
    MOVES = (
        *("turn", "turn", "turn", "strike", "strike", "suffer", "suffer", "damage", "damage"),
        *("pick", "pick", "pick", "second_wind", "hud_surge", "rest", "train"),
    )

    OPTIONS = {"foes_pick": True}

    @classmethod
    def prepare(cls, bridge):
        """No wound lowers initiative, since the table would then play its turns in another order."""
        bridge.send({"type": "start", "ruleset": "dnd4e", "options": cls.OPTIONS})
        tables = bridge.send({"type": "rules"})["tables"]
        for location in tables["locations"].values():
            location["menu"] = location["menu"].replace("leg", "arm").replace("head", "torso")
        bridge.send({"type": "tables", "tables": tables})

    def strike(self):
        self.ann.attack(self.hero, {foe: self.dice.choice(["hit", "critical", "miss"]) for foe in self.foes})

    def suffer(self):
        self.gm.attack(self.dice.choice(self.foes), {self.hero: self.dice.choice(["hit", "critical"])})

    def damage(self):
        self.gm.damage(self.anyone(), self.dice.randint(3, 15))

    def second_wind(self):
        self.ann.second_wind(self.hero)

    def hud_surge(self):
        button(self.gm.open_hud(self.hero), "surge").click()
        if self.outage:
            expect(light(self.gm)).not_to_have_attribute("data-status", "Ready")

    def rest(self):
        self.ann.long_rest(self.hero)

    def train(self):
        self.gm.update(self.anyone(), {"system.details.saves.untyped": self.dice.randint(-9, 9)})

    def pick(self):
        """The evening without outages makes the picks that were on offer in the one with them."""
        offers = prompt(self.ann).locator("[data-choice]:not([data-penalty=''])")
        if self.step not in self.picks:
            shown = [
                [each.get_attribute(f"data-{name}") for name in ("choice", "penalty")]
                for each in offers.all()
            ]
            self.picks[self.step] = random.Random(self.step).choice(shown or [None])
        if self.picks[self.step]:
            choice, penalty = self.picks[self.step]
            if isinstance(choice, int):
                choice = self.bridge.history(action=choice)["rows"][0]["players"]["key"]
            # In an outage a pick stays on offer after its target has died. The ledger then refuses it.
            for offer in prompt(self.ann).locator(f'[data-choice="{choice}"][data-penalty={penalty}]').all():
                offer.click()


class GentleEvening(Dnd4eEvening):
    """A hit waits for its damage, so an outage can come between the two."""

    OPTIONS = {"foes_pick": True, "wounds_on": "damage", "surge_eases": 2}

    def damage(self):
        for foe in self.foes:
            self.gm.damage(foe, self.dice.randint(1, 4))

    def strike(self):
        super().strike()
        self.damage()

    def suffer(self):
        super().suffer()
        self.gm.damage(self.hero, self.dice.randint(1, 4))


class GurpsEvening(Evening):
    STATS = {"ht": 11, "hp": 60}
    BLOW = {"damage": 4, "damage_type": "cr"}
    POOLS = ("system.HP.value",)
    MOVES = ("turn", "turn", "turn", "strike", "strike", "strike", "volley", "graze", "wait", "train")

    @staticmethod
    def prepare(bridge):
        bridge.send({"type": "start", "ruleset": "gurps", "options": NEW_WORLD})

    def strike(self, blows=1):
        attacker, victim = self.dice.sample([self.hero, *self.foes], 2)
        damage = [self.dice.randint(2, 8) for _ in range(blows)]
        self.gm.drop_damage(self.gm.roll_damage(attacker, damage, self.dice.choice(["cr", "cut"])), victim)

    def volley(self):
        self.strike(blows=3)

    def graze(self):
        self.ann.update(self.hero, {self.POOLS[0]: self.ann.read(self.hero, self.POOLS[0]) - 1})

    def wait(self):
        self.gm.advance_time(self.dice.choice([10, 600]))

    def train(self):
        self.gm.update(self.anyone(), {"system.attributes.HT.value": self.dice.randint(8, 14)})


def random_mishaps(seed):
    """Two outages of about a third of the evening each, and a reload in each and in between."""
    dice, mishaps, start = random.Random(seed), {}, 0
    for outage in dice.sample(["stop", "suspend"], 2):
        start += dice.randint(1, 7)
        end = start + dice.randint(9, 13)
        mishaps |= {start: [outage], dice.randint(start + 2, end - 1): ["reload"]}
        mishaps[end] = ["recover", "reload", "recover"]
        start = end
    return mishaps


@pytest.fixture
def twin_bridges(bridge, tmp_path):
    """Makes a second bridge on a copy of the first one's ledger, so that both roll the same dice."""
    twin = Bridge(tmp_path)

    def make(prepare):
        prepare(bridge)
        bridge.stop()
        shutil.copy(bridge.db, twin.db)
        return bridge.start(), twin.start()

    yield make
    twin.stop()


@pytest.mark.parametrize(("system", "kind"), [("dnd4e", Dnd4eEvening), ("gurps", GurpsEvening)])
def test_an_evening_with_outages_leaves_the_same_ledger(open_table, twin_bridges, generation, system, kind):
    seed, picks = generation, {}
    kind = GentleEvening if (system, generation) == ("dnd4e", 14) else kind
    troubled, calm = twin_bridges(kind.prepare)
    mishaps = random_mishaps(seed)
    recoveries = {step for step, mishap in mishaps.items() if "recover" in mishap}

    rows, state, sheets = kind(open_table(system), troubled, seed, picks).play(mishaps, recoveries)
    calm_rows, calm_state, calm_sheets = kind(open_table(system), calm, seed, picks).play({}, recoveries)

    assert [row["headline"] for row in rows] == [row["headline"] for row in calm_rows]
    assert rows == calm_rows
    assert state["pending"] == calm_state["pending"]
    for uuid, calm_one in calm_state["combatants"].items():
        assert state["combatants"][uuid] == calm_one
    assert (state, sheets) == (calm_state, calm_sheets)
    assert sum(row["type"] == "hit" and row["before"] is not None for row in rows) >= 1
    wanted = {"slay", "revive"} | ({"surge", "choose", "rest"} if system == "dnd4e" else {"wait"})
    assert {row["type"] for row in rows} >= {"hit", "adjust", "round", "turn", "retire", "end", *wanted}
