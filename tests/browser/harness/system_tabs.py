"""What a user can do in a tab through a game system's own sheets and buttons."""

from .tab import Tab


class Dnd4eTab(Tab):
    def attack(self, attacker, verdicts=None, *, mode="public", power=None):
        """Posts an attack message and returns its id. Verdicts: hit, critical, miss, fumble or immune."""
        targets = [(creature.token_id, verdict) for creature, verdict in (verdicts or {}).items()]
        return self.eval("standin.play.attack", attacker, targets, {"mode": mode, "power": power})

    def attack_bonus(self, creature, power="Strike"):
        return self.eval("(actor, name) => actor.items.getName(name).getAttackBonus()", creature, power)

    def roll_damage(self, attacker, power=None):
        return self.eval("standin.play.rollDamage", attacker, power)

    def apply_from_chat(self, creature, content=".dice-roll"):
        """Presses Damage on the latest message with such content, with the creature selected."""
        self.table.settle()
        self.eval("standin.play.applyFromChat", creature, content)

    def save_bonus(self, creature):
        return self.eval("standin.play.saveBonus", creature)

    def damage(self, creature, amount):
        self._call(creature, "applyDamage", amount)

    def heal(self, creature, amount=0, *, surge=None):
        """`surge` is the healing power's kind: surge, surgeCost or surgeValue."""
        self.eval("async (...args) => void await standin.play.heal(...args)", creature, amount, surge)

    def grant_temp_hp(self, creature, amount):
        self._call(creature, "applyTempHpChange", amount)

    def second_wind(self, creature):
        self.eval("standin.play.secondWind", creature)

    def short_rest(self, creature, surges=0):
        self.eval("standin.play.shortRest", creature, surges)

    def long_rest(self, creature, *, hospitable=True):
        """An inhospitable rest restores `system.details.surgeEnv.value` fewer surges."""
        self.eval("standin.play.longRest", creature, "true" if hospitable else "false")

    def fail_death_save(self, creature):
        self.rig(2)
        form = [None] * (self.table.generation == 14)
        self._call(creature, "rollDeathSave", None, *form, {"save": 0})

    def heal_menu(self, creature):
        self.eval("standin.play.healMenu", creature)

    def consume_surge(self, creature):
        self.eval("async (actor) => void await standin.play.consumeSurge(actor)", creature)

    def _call(self, creature, method, *arguments):
        self.eval("async (actor, name, args) => void await actor[name](...args)", creature, method, arguments)


class GurpsTab(Tab):
    def success_roll(self, creature, *tags):
        """Rolls against a skill with the system's tags for its kind, and returns the total modifier."""
        return self.eval("standin.play.successRoll", creature, tags)

    def roll_attack(self, attacker):
        return self.success_roll(attacker, "hit", "melee")

    def roll_damage(self, attacker, damage, damage_type, *, mode="public", **fields):
        """Posts a damage message and returns its payload. A list of amounts is rapid fire."""
        amounts = damage if isinstance(damage, list) else [damage]
        return self.eval(
            "standin.play.rollDamage", attacker, amounts, {"damageType": damage_type, **fields}, mode
        )

    def drop_damage(self, payload, creature):
        self.eval("(...args) => void standin.play.dropDamage(...args)", payload, creature)

    def drop_on_sheet(self, payload, creature):
        self.eval("standin.play.dropOnSheet", payload, creature)

    def maneuver(self, creature, name):
        self.eval("(actor, name) => actor.replaceManeuver(name)", creature, name)
        self.table.settle()

    def aim_by_system(self, penalty, location):
        self.eval("standin.play.aimBySystem", penalty, location)

    @property
    def bucket(self):
        return {m["desc"]: m["modint"] for m in self.eval("GURPS.ModifierBucket.modifierStack.modifierList")}

    @property
    def damage_dialogs(self):
        """Each time that the system's own dialog opened in this tab."""
        return self.eval("standin.play.damageDialogs")


TABS = {"dnd4e": Dnd4eTab, "gurps": GurpsTab, "other": Tab}
