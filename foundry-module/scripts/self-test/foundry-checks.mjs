/** What the module assumes of Foundry itself, in any game system. */

import { asRoll } from "../apply/cards.mjs";
import { changesOf, read } from "../base/compat.mjs";
import { actorOf } from "../base/creatures.mjs";
import { ID } from "../base/flags.mjs";
import { t, template } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { check, expect, listening, NotChecked, under } from "./check.mjs";
import { SCRATCH_ID } from "./scratch.mjs";

/** Not under the module's own flags, where the writer would notice it. */
const PROBE = "flags.world.probe";
const MARKED = "flags.world.marked";

/** @type {WoundLedger.Placement} */
const MARKER = {
  key: "marker",
  name: "Marker",
  changes: [{ key: MARKED, type: "add", value: 1 }],
  treat: [],
};

export const foundryChecks = [
  check("link", () => {
    if (!ledger.ready) throw new Error(t(`Link.${ledger.status}.Title`));
  }),

  check("files", async () => {
    const card = await foundry.applications.handlebars.renderTemplate(template("card"), { rows: [] });
    expect(card.includes(t("Card.Secret")), true);
  }),

  check("actorFlags", async ({ actor }) => {
    /** @type {(actor: Actor, changes: object) => void} */
    const add = (each, changes) =>
      void (each === actor && foundry.utils.setProperty(changes, `${PROBE}.b`, 2));
    await listening("preUpdateActor", add, () => update(actor, { [`${PROBE}.a`]: 1 }));
    expect(read(actor, PROBE), { a: 1, b: 2 });
    await actor.unsetFlag(/** @type {never} */ ("world"), /** @type {never} */ ("probe.a"));
    expect(read(actor, PROBE), { b: 2 });
  }),

  check("options", async ({ actor }) => {
    let seen;
    /** @type {(actor: Actor, changes: object, options: object) => void} */
    const note = (each, _changes, options) => void (each === actor && (seen = read(options, "woundLedger")));
    await listening("updateActor", note, () => update(actor, { [`${PROBE}.c`]: 3 }, { woundLedger: true }));
    expect(seen, true);
  }),

  check("effects", async ({ actor }) => {
    const keys = () => actor.effects.contents.flatMap(changesOf).map(({ key }) => key);
    expect(await under(actor, [MARKER], keys), [MARKED]);
  }),

  check("clone", async ({ actor }) => {
    const counts = () =>
      [actor.clone(/** @type {any} */ ({ effects: [] }), { keepId: true }), actor].map((each) =>
        read(each, "effects.size"),
      );
    expect(await under(actor, [MARKER], counts), [0, 1]);
  }),

  check("tokenActors", ({ tokens }) => {
    expect(new Set(tokens.map(({ actor }) => actor.uuid)).size, tokens.length);
    for (const { actor } of tokens) expect(actorOf(actor.uuid) === actor, true);
  }),

  check("tokenEffects", async ({ actor: base, tokens: [first, second] }) => {
    const counts = () => [first.actor, second.actor, base].map(({ effects }) => effects.size);
    expect(await under(first.actor, [MARKER], counts), [1, 0, 0]);
  }),

  check("tokenFlags", async ({ tokens: [token] }) => {
    await update(token.actor, { [`${PROBE}.d`]: 4 });
    expect(read(token._source, `delta.${PROBE}.d`), 4);
  }),

  check("speaker", ({ tokens: [token] }) => {
    const speaker = ChatMessage.getSpeaker({ actor: token.actor });
    expect([speaker.scene, speaker.token], [SCRATCH_ID, token.id]);
  }),

  check("message", async () => {
    const rolls = asRoll({
      name: "probe",
      die: { count: 2, sides: 6 },
      total: 7,
      faces: [3, 4],
      given: false,
    });
    /** @param {any} message */
    const add = (message) => void (message.id === SCRATCH_ID && message.updateSource({ [PROBE]: 5 }));
    const data = { _id: SCRATCH_ID, content: t("SelfTest.Scratch"), whisper: [game.user.id], rolls };
    await listening("preCreateChatMessage", add, () => ChatMessage.create(data, { keepId: true }));
    const message = game.messages.get(SCRATCH_ID);
    expect([message?.rolls[0].total, message && read(message, PROBE)], [7, 5]);
  }),

  check("turn", async ({ tokens }) => {
    const combatants = tokens.map(({ id }, index) => ({
      actorId: SCRATCH_ID,
      sceneId: SCRATCH_ID,
      tokenId: id,
      initiative: 20 - index,
    }));
    const data = { _id: SCRATCH_ID, scene: SCRATCH_ID, active: false, turn: 0, combatants };
    /** @type {any} */
    const combat = await CONFIG.Combat.documentClass.create(data, { keepId: true });
    const acting = combat.turns[0];
    await combat.updateEmbeddedDocuments("Combatant", [{ _id: acting.id, initiative: 1 }], { combatTurn: 0 });
    expect([combat.turn, combat.turns.indexOf(acting)], [0, 1]);
  }),

  check("controls", () => {
    if (!canvas.ready) throw new NotChecked("canvas");
    expect(read(ui, `controls.controls.tokens.tools.${ID}.name`), ID);
  }),

  check("light", () => expect(document.querySelectorAll(`#${ID}-light`).length, 1)),

  check("hud", async () => {
    const token = canvas.tokens?.placeables.find(({ actor }) => actor);
    /** @type {any} */
    const hud = canvas.tokens?.hud;
    if (!token) throw new NotChecked("token");
    await hud.bind(token);
    const found = hud.element.querySelectorAll(`.${ID}-hud`).length;
    await hud.close();
    expect(found, 1);
  }),
];

/**
 * @param {any} document
 * @param {object} changes
 * @param {object} [options]
 */
function update(document, changes, options = {}) {
  return document.update(changes, options);
}
