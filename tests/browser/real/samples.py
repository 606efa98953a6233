"""Worlds whose creatures were made by other people, in the real game systems."""

import json

from tests.browser.gurps import duel
from tests.browser.harness.world import merge
from tests.browser.play import fight

NAMED = {"displayName": 50}


def exported(path):
    actor = json.loads(path.read_bytes())
    return {field: actor[field] for field in ("type", "system", "items", "effects")}


def without_keys(source):
    """A compendium's own bookkeeping is no part of a document."""
    if isinstance(source, dict):
        return {name: without_keys(value) for name, value in source.items() if name != "_key"}
    return [without_keys(value) for value in source] if isinstance(source, list) else source


class SampleFight(fight.Fight):
    """Ann plays Steve, a fighter of level 2, against a badger. Neither can make a save, so hits wound."""

    SWORD, BITE = "Basic Attack (Melee)", "Bite"

    def __init__(self, table, bridge, folder):
        self.table, self.bridge, self.folder = table, bridge, folder
        self.steve = self.sample("Steve", "steve-the-example-character", owner="ann")
        self.badger = self.sample("Badger", "badger", token=NAMED)
        self.gm = self.join("gm")

    def sample(self, name, file, **options):
        source = without_keys(exported(self.folder / f"v{self.table.generation}-{file}.json"))
        merge(source, {"system": {"details": {"saves": {"untyped": -20}}}})
        return self.table.place(name, source, **options)

    def bite(self, verdict="hit", target=None, **options):
        self.gm.attack(self.badger, {target or self.steve: verdict}, power=self.BITE, **options)
        self.settle()

    def roll_and_apply(self, attacker, target, die, tab=None):
        """Rolls damage from the power's card, and applies it by the button on that roll."""
        (tab or self.gm).rig(die)
        total = (tab or self.gm).roll_damage(attacker, self.SWORD if attacker == self.steve else self.BITE)
        self.settle()
        self.gm.apply_from_chat(target)
        self.settle()
        return total

    def assert_agreed(self, *creatures):
        """Every number that the ledger holds is the one that the system derives for the sheet."""
        self.settle()
        for creature in creatures:
            state = self.bridge.combatant(creature)
            power = self.SWORD if creature == self.steve else self.BITE
            sheet = {stat: self.gm.read(creature, path) for stat, path in TOTALS.items()}
            sheet["melee_attack"] = self.gm.attack_bonus(creature, power)
            ledger = {"hp": state["hp"], **state["effective"]}
            assert sheet == {stat: ledger[stat] for stat in sheet}


TOTALS = {
    "hp": fight.HP,
    "speed": fight.SPEED,
    "initiative": "system.attributes.init.value",
    "fortitude": "system.defences.fort.value",
    "reflex": "system.defences.ref.value",
    "will": "system.defences.wil.value",
    "stealth": "system.skills.stl.total",
    "arcana": "system.skills.arc.total",
}


class SampleDuel(duel.Duel):
    """Ann plays Alice, an exported actor. The orc comes from a GCS file, by the system's own importer."""

    def __init__(self, table, bridge, folder):
        self.table, self.bridge, self.folder = table, bridge, folder
        self.brenna = self.alice = table.place(
            "Alice", exported(folder / "alice-wozniak.actor.json"), owner="ann"
        )
        bridge.send({"type": "start", "ruleset": "gurps"})
        self.gm = self.join("gm")
        self.orc = self.imported("Orc", "orc-sergeant.gcs")

    def imported(self, name, file):
        creature = self.table.place(name, {"type": "character"}, token=NAMED)
        self.gm.eval("standin.play.importSheet", creature.actor_id, (self.folder / file).read_text("utf-8"))
        self.table.settle()
        return creature

    def swing(self, attacker, formula, tab=None, faces=(1, 2, 2)):
        (tab or self.gm).rig(*faces)
        return (tab or self.gm).eval("standin.play.successRoll", attacker, [], formula)

    def assert_agreed(self, *creatures):
        self.table.settle()
        for creature in creatures:
            state = self.bridge.combatant(creature)
            kinds = {condition["kind"] for condition in state["conditions"]}
            assert self.gm.read(creature, duel.HP) == state["hp"]
            assert ("stun" in self.gm.statuses(creature)) == ("stunned" in kinds)
            assert ("disabled" in self.gm.statuses(creature)) == ("unconscious" in kinds)
            assert self.gm.read(creature, duel.MOVE) <= (state["limits"].get("max_move") or 99)
