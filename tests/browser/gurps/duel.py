"""A gurps world that is paired with a bridge, and the words that its tests share."""

from tests.browser.play.fight import await_status, button

HP = "system.HP.value"
MOVE = "system.currentmove"
PASS, FAIL = 3, 18
NEW_WORLD = {"thresholds": "max_hp", "recovery": True, "base_game": "4e"}
"""The options with which the module starts a campaign."""


class Duel:
    """Ann plays Brenna. The orc is an unlinked foe. Both have HT 12, which the thresholds go by."""

    def __init__(self, table, bridge, **start):
        self.table = table
        self.bridge = bridge
        self.brenna = table.creature("Brenna", owner="ann", ht=12, hp=30)
        self.orc = table.creature("Orc", ht=12, hp=30, dr={"Torso": 2}, token={"displayName": 50})
        bridge.send({"type": "start", "ruleset": "gurps", **start})
        self.gm = self.join("gm")

    def join(self, user, **options):
        is_gm = user in ("gm", "assistant")
        tab = self.table.join(user, bridge=self.bridge if is_gm else None, **options)
        if is_gm:
            await_status(tab, "Ready")
        self.table.settle()
        return tab

    def drop(self, payload, target, tab=None):
        (tab or self.gm).drop_damage(payload, target)
        self.table.settle()

    def strike(self, target, damage, damage_type, place="torso flesh", dice=None, **fields):
        """The GM rolls damage for a place and drops it. `dice` then replace those that the ledger rolled."""
        attacker = self.orc if target == self.brenna else self.brenna
        self.drop(self.gm.roll_damage(attacker, damage, damage_type, hitlocation=place, **fields), target)
        if dice:
            self.reroll(self.rows("hit")[-1], **dice)

    def reroll(self, row, **dice):
        self.send("amend", action=row["id"], changes={"dice": dice})

    def send(self, verb, **fields):
        self.bridge.send({"type": verb, **fields})
        self.table.settle()

    def rows(self, *types):
        """The ledger's entries of these types, oldest first."""
        return [row for row in reversed(self.bridge.history(limit=500)["rows"]) if row["type"] in types]

    @property
    def notices(self):
        """The GM's, but for the advice that these creatures have many hit points for their HT."""
        return [text for text in self.gm.notifications if "thresholds=max_hp" not in text]

    def conditions(self, creature):
        return {(each["kind"], each["location"]) for each in self.bridge.combatant(creature)["conditions"]}

    def next_turn(self):
        self.gm.next_turn()
        self.table.settle()


def open_picker(tab, creature):
    button(tab.open_hud(creature), "aim").click()
    return tab.page.locator("#wound-ledger-aim")


def aim(tab, creature, place):
    picker = open_picker(tab, creature)
    picker.locator(f"button[data-place={place}]").click()
    picker.wait_for(state="detached")
