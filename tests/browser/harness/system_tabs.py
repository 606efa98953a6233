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

    def damage(self, creature, amount):
        self._call(creature, "applyDamage", amount)

    def heal(self, creature, amount=0, *, surge=None):
        """`surge` is the healing power's kind: surge, surgeCost or surgeValue."""
        self.eval("async (...args) => void await standin.play.heal(...args)", creature, amount, surge)

    def grant_temp_hp(self, creature, amount):
        self._call(creature, "applyTempHpChange", amount)

    def second_wind(self, creature):
        self._call(creature, "secondWind", None, {"bonus": ""})

    def short_rest(self, creature, surges=0):
        self._call(creature, "shortRest", None, {"surge": surges, "bonus": ""})

    def long_rest(self, creature, *, hospitable=True):
        """An inhospitable rest restores `system.details.surgeEnv.value` fewer surges."""
        self._call(creature, "longRest", None, {"envi": "true" if hospitable else "false"})

    def heal_menu(self, creature):
        self.eval("standin.play.healMenu", creature)

    def consume_surge(self, creature):
        self.eval("async (actor) => void await standin.play.consumeSurge(actor)", creature)

    def _call(self, creature, method, *arguments):
        self.eval("async (actor, name, args) => void await actor[name](...args)", creature, method, arguments)


class GurpsTab(Tab):
    def success_roll(self, creature, *tags, level=12):
        """Rolls against a skill with the system's tags for its kind, and returns the total modifier."""
        return self.eval("standin.play.successRoll", creature, tags, level)

    def roll_attack(self, attacker, level=30):
        return self.success_roll(attacker, "hit", "melee", level=level)

    def roll_damage(self, attacker, damage, damage_type, *, mode="public", **fields):
        """Posts a damage message and returns its payload. A list of amounts is rapid fire."""
        amounts = damage if isinstance(damage, list) else [damage]
        return self.eval(
            "standin.play.rollDamage", attacker, amounts, {"damageType": damage_type, **fields}, mode
        )

    def drop_damage(self, payload, creature):
        self.eval("standin.play.dropDamage", payload, creature)

    @property
    def bucket(self):
        return {m["desc"]: m["modint"] for m in self.eval("GURPS.ModifierBucket.modifierStack.modifierList")}

    @property
    def damage_dialogs(self):
        """Each time that the system's own dialog opened in this tab."""
        return self.eval("standin.play.damageDialogs")


TABS = {"dnd4e": Dnd4eTab, "gurps": GurpsTab, "other": Tab}
