"""A dnd4e world that is paired with a bridge, and the words that tests of play share."""

import json

from playwright.sync_api import expect

SPEED = "system.movement.walk.value"
HP = "system.attributes.hp.value"
TEMP_HP = "system.attributes.temphp.value"
SURGES = "system.details.surges.value"
API = 'game.modules.get("wound-ledger").api'


class Fight:
    """Ann plays Aust. Corvac is a foe whose name players can read. Neither can make a save."""

    def __init__(self, table, bridge):
        self.table = table
        self.bridge = bridge
        self.aust = table.creature("Aust", owner="ann", hp=48, save=-20)
        self.corvac = table.creature("Corvac", hp=40, save=-20, token={"displayName": 50})
        self.gm = self.join("gm")

    def join(self, user, **options):
        is_gm = user in ("gm", "assistant")
        tab = self.table.join(user, bridge=self.bridge if is_gm else None, **options)
        if is_gm:
            await_status(tab, "Ready")
        self.settle()
        return tab

    def settle(self):
        self.table.settle()

    def blows_land_on(self, location):
        """Switches to tables in which every face of the die means one location."""
        tables = self.bridge.send({"type": "rules"})["tables"]
        tables["locations"] = {location: tables["locations"][location] | {"roll": [1, 20]}}
        self.bridge.send({"type": "tables", "tables": tables})
        self.settle()

    def macro(self, verb, target=None, attacker=None, *, tab=None, **fields):
        named = {"target": target, "attacker": attacker}
        fields |= {field: creature.uuid for field, creature in named.items() if creature}
        result = (tab or self.gm).eval(f"(fields) => {API}.{verb}(fields)", fields)
        self.settle()
        return result

    def wound(self, target, location="right_leg", penalty="speed", **fields):
        """A critical hit, so it costs double."""
        return self.macro("hit", target, aim=location, penalty=penalty, critical=True, **fields)

    def rows(self, *types):
        """The ledger's entries of these types, oldest first."""
        return [row for row in reversed(self.bridge.history(limit=500)["rows"]) if row["type"] in types]

    def undo(self, row):
        self.bridge.send({"type": "undo", "action": row["id"]})
        self.settle()

    def stop_bridge(self):
        self.bridge.stop()
        await_status(self.gm, "NotRunning")

    def start_bridge(self):
        self.bridge.start()
        await_status(self.gm, "Ready")
        self.settle()

    @property
    def cards(self):
        return [m for m in self.table.messages if "card" in m.get("flags", {}).get("wound-ledger", {})]

    def written_by_gms(self):
        """All that reached every client from a GM's tab, as one text."""
        gms = {self.table.user_id("gm"), self.table.user_id("assistant"), "gm", "assistant"}
        return json.dumps([write.data for write in self.table.writes if write.user in gms])


def await_quiet(table):
    """Like `settle`, for when a suspended bridge leaves requests unanswered."""
    steps = []
    while len(steps) < 5 or steps[-5] != steps[-1]:
        table.check_errors()
        steps.append([tab.activity()["steps"] for tab in table.tabs])


def light(tab):
    return tab.page.locator("#wound-ledger-light")


def await_status(tab, status):
    expect(light(tab)).to_have_attribute("data-status", status)


def prompt(tab):
    return tab.page.locator("#wound-ledger-prompt")


def cards(tab):
    return tab.page.locator("#chat .wound-ledger-card")


def button(within, name):
    return within.locator(f"[data-wound-ledger={name}]")


def marks(tab, creature):
    """The marks of the figure that is drawn on a token, read back from its texture."""
    return tab.eval(
        """(id) => {
            const figure = canvas.tokens.get(id).children.find(({ name }) => name === "wound-figure");
            if (!figure) return {};
            const svg = atob(figure.texture.textureCacheIds[0].split(",")[1]);
            const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
            const marked = picture.querySelectorAll("[data-mark]");
            return Object.fromEntries([...marked].map(({ dataset }) => [dataset.region, dataset.mark]));
        }""",
        creature.token_id,
    )


def confirm(tab):
    """Accepts the preview of a correction."""
    tab.page.locator(".wound-correction [type=submit]").click()
