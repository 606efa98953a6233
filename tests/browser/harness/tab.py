"""One user's browser tab, and what a user can do there in any game system."""

import time
from contextlib import contextmanager
from dataclasses import replace

from .creatures import Creature
from .files import MODULE_ID
from .world import merge

PATIENCE_SECONDS = 30

# Wraps a test's function: creatures arrive as live actors, and the result leaves as JSON.
CALL = """async ([args, patience]) => {
    const live = (arg) =>
        Array.isArray(arg) ? arg.map(live) : arg?.liveUuid ? fromUuidSync(arg.liveUuid) : arg;
    const code = (%s);
    const late = new Promise((_, reject) => {
        AbortSignal.timeout(patience).onabort = () => reject(new Error("This call never returned"));
    });
    const result = await Promise.race([typeof code === "function" ? code(...live(args)) : code, late]);
    return JSON.parse(JSON.stringify(result, (_, v) => (v instanceof Set ? [...v] : v)) ?? "null");
}"""


def encode(argument):
    if isinstance(argument, Creature):
        return {"liveUuid": argument.uuid}
    return [encode(inner) for inner in argument] if isinstance(argument, list | tuple) else argument


def token(creature):
    """An argument for `eval` that arrives as the creature's token document."""
    return {"liveUuid": creature.token_uuid}


class Tab:
    def __init__(self, table, user, page):
        self.table = table
        self.user = user
        self.page = page
        self.is_held = False

    def open(self, url):
        self.page.goto(url)
        self._await_boot()

    def reload(self):
        self.page.reload()
        self._await_boot()

    def leave(self):
        self.table.dismiss(self)

    def eval(self, code, *arguments):
        """Runs a JavaScript function or expression in the tab."""
        return self.page.evaluate(CALL % code, [encode(arguments), PATIENCE_SECONDS * 1000])

    def until(self, code, *arguments):
        """Waits for `eval` to give something truthy, and returns it."""
        return self.wait_for(lambda: self.eval(code, *arguments), lambda: f"Never true: {code}")

    def wait_for(self, condition, complaint=lambda: "The condition never held"):
        """Waits for a Python function to give something truthy, and returns it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            self.table.check_errors()
            assert time.monotonic() < deadline, complaint()
            self.page.wait_for_timeout(15)
        return value

    def read(self, creature, path):
        return self.eval("foundry.utils.getProperty", creature, path)

    def until_read(self, creature, path, value):
        self.wait_for(
            lambda: self.read(creature, path) == value,
            lambda: f"{creature.name}'s {path} is {self.read(creature, path)!r}, not {value!r}",
        )

    def activity(self):
        return self.eval("() => standin.ping().then(standin.activity)")

    def activity_at_rest(self):
        return self.eval("() => standin.ping().then(standin.activityAtRest)")

    def lag(self, seconds):
        """Delays all that passes between this tab and Foundry's server, each way."""
        self.eval("standin.lag", seconds * 1000)

    @contextmanager
    def held(self):
        """Lets nothing pass between this tab and Foundry's server until the block ends.

        Inside it, click or start things; a call that awaits a write would never return.
        """
        self.eval("standin.hold")
        self.is_held = True
        yield
        self.is_held = False
        self.eval("standin.release")

    def crash_after(self, writes):
        """The server applies that many more writes of this tab, which dies before it hears of the last."""
        self.eval("standin.ping", {"crashAfter": writes})

    @property
    def crashed(self):
        return self.eval("standin.hasCrashed")

    @property
    def notifications(self):
        return self.eval("standin.notified")

    def setting(self, key, value):
        self.eval("game.settings.set", *key.split(".", 1), value)

    def open_settings(self):
        self.eval("async () => void await new foundry.applications.settings.SettingsConfig().render(true)")
        return self.page.locator("#settings-config")

    def pair(self, bridge):
        self.setting(f"{MODULE_ID}.pairing", bridge.pairing)

    def rig(self, *faces):
        """Fixes the next faces that Foundry's dice show in this tab. The ledger's dice are its own."""
        self.eval("(faces) => standin.rigged.push(...faces)", faces)

    def update(self, creature, changes):
        self.eval("async (actor, changes) => void await actor.update(changes)", creature, changes)

    def update_token(self, creature, changes):
        self.eval("async (token, changes) => void await token.update(changes)", token(creature), changes)

    def statuses(self, creature):
        return set(self.read(creature, "statuses"))

    def effects(self, creature):
        return self.read(creature, "effects.contents")

    def add_effect(self, creature, amounts, fields=None):
        """Gives it an effect that adds these amounts, by effect key, and returns the effect's id."""
        if self.table.generation == 13:
            changes = [{"key": key, "mode": 2, "value": str(value)} for key, value in amounts.items()]
            effect = {"changes": changes, "flags": {"dnd4e": {"effectData": {}}}}
        else:
            effect = {
                "system": {"changes": [{"key": k, "type": "add", "value": v} for k, v in amounts.items()]}
            }
        create = "(actor, data) => actor.createEmbeddedDocuments('ActiveEffect', [data])"
        return self.eval(create, creature, merge({"name": "Boon", **effect}, fields or {}))[0]["_id"]

    def toggle_status(self, creature, status, active):
        self.eval("(actor, id, active) => actor.toggleStatusEffect(id, { active })", creature, status, active)

    def target(self, *creatures):
        self.eval(
            """(tokens) => {
                game.user.targets.clear();
                for (const { object } of tokens) object.setTarget(true, { releaseOthers: false });
            }""",
            list(map(token, creatures)),
        )

    def control(self, *creatures):
        self.eval(
            """(tokens) => {
                canvas.tokens.releaseAll();
                for (const { object } of tokens) object.control({ releaseOthers: false });
            }""",
            list(map(token, creatures)),
        )

    def paste(self, creature):
        """Copies a token with its delta: effects, flags and all."""
        token_id = self.eval(
            "async (token, spot) => (await token.clone(spot, { save: true })).id",
            token(creature),
            self.table.free_spot(creature.scene_id),
        )
        return replace(creature, token_id=token_id)

    def delete(self, creature):
        self.eval("async (token) => void await token.delete()", token(creature))

    def view(self, scene_id):
        self.eval("async (id) => void await game.scenes.get(id).view()", scene_id)

    def hover(self, creature, at=(0.5, 0.5)):
        """Moves the mouse onto a token. `at` is in fractions of its width and height."""
        self.paint()
        box = self._box(creature)
        self.page.mouse.move(box["x"] + box["width"] * at[0], box["y"] + box["height"] * at[1])

    def click(self, creature, at=(0.5, 0.5), button="left"):
        self.hover(creature, at)
        self.page.mouse.down(button=button)
        self.page.mouse.up(button=button)

    def open_hud(self, creature):
        self.eval("(token) => token.object.control() && canvas.hud.token.bind(token.object)", token(creature))
        return self.page.locator("#token-hud")

    def paint(self):
        self.eval("standin.paint")

    def screenshot(self, path=None, *, around=None, margin=60):
        """The whole tab, or a creature's token with a margin."""
        self.paint()
        self.eval("document.fonts.ready")
        if around is None:
            return self.page.screenshot(path=path)
        grown = {"x": -margin, "y": -margin, "width": 2 * margin, "height": 2 * margin}
        return self.page.screenshot(path=path, clip={k: v + grown[k] for k, v in self._box(around).items()})

    def start_combat(self, initiatives):
        combatants = [
            {"actorId": c.actor_id, "sceneId": c.scene_id, "tokenId": c.token_id, "initiative": initiative}
            for c, initiative in initiatives.items()
        ]
        self.eval(
            """async (combatants) => {
                const combat = await Combat.create({ scene: canvas.scene.id, active: true });
                await combat.createEmbeddedDocuments("Combatant", combatants);
                await combat.startCombat();
            }""",
            combatants,
        )

    def next_turn(self):
        self.eval("async () => void await game.combat.nextTurn()")

    def toggle_defeated(self, creature):
        """The tracker's skull, which sets both the combatant's field and the status."""
        self.eval(
            """async (actor) => {
                const [combatant] = game.combat.getCombatantsByActor(actor);
                const defeated = !combatant.isDefeated;
                await combatant.update({ defeated });
                await actor.toggleStatusEffect("dead", { overlay: true, active: defeated });
            }""",
            creature,
        )

    def previous_turn(self):
        self.eval("async () => void await game.combat.previousTurn()")

    def end_combat(self):
        self.eval("async () => void await game.combat.delete()")

    @property
    def turn_order(self):
        return self.eval("game.combat.turns.map(({ name }) => name)")

    @property
    def whose_turn(self):
        return self.eval("game.combat.combatant.name")

    def advance_time(self, seconds):
        self.eval("game.time.advance", seconds)

    def clear_chat(self):
        self.eval("async () => void await ChatMessage.deleteDocuments([...game.messages.keys()])")

    def _box(self, creature):
        return self.eval("({ object: { x, y, w, h } }) => ({ x, y, width: w, height: h })", token(creature))

    def _await_boot(self):
        self.table.check_errors()
        self.eval("standin.booted")
        self.table.check_errors()
