/** The name by which cards and picks know a creature, on its token: "Foe 2", or "Goblin 3" among namesakes. */

import { flagsOf, notesOf } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { ownChoices } from "../windows/picks.mjs";

/** The height of the letters, in squares. */
const SIZE = 0.17;

/** @type {Set<unknown>} The keys of the creatures that a card has named to the players. */
const named = new Set();

export function registerLabels() {
  const drawAll = () => canvas.tokens?.placeables.forEach(draw);
  /** @param {ChatMessage[]} messages */
  const read = (...messages) => {
    const cards = messages.flatMap((message) => (message.author?.isGM && flagsOf(message).card) || []);
    for (const { target, attacker } of cards.flatMap((card) => JSON.parse(card).rows))
      named.add(target).add(attacker);
    if (cards.length) drawAll();
  };
  Hooks.once("ready", () => read(...game.messages.contents));
  Hooks.on("createChatMessage", (message) => read(message));
  Hooks.on("updateChatMessage", (message) => read(message));
  Hooks.on("drawToken", draw);
  Hooks.on("refreshToken", place);
  for (const hook of /** @type {const} */ (["updateActor", "woundLedger.update", "woundLedger.status"]))
    Hooks.on(hook, drawAll);
}

/**
 * A GM sees their own name for it and the players', so that all mean the same token.
 * @param {Token} token
 */
function namesOf({ actor, name }) {
  if (!actor) return [];
  const { view } = notesOf(actor);
  const own = ledger.ready ? ledger.combatants[actor.uuid]?.label : undefined;
  const names = new Set([own, view && isSpokenOf(view) ? view.name : undefined]);
  return [...names].filter((each) => each && each !== name && each !== actor.name);
}

/** @param {Protocol.SeenCombatant} view A label that came with a secret action would give it away. */
function isSpokenOf({ key, name, marks }) {
  return (
    named.has(key) || !foundry.utils.isEmpty(marks) || ownChoices().some(({ target }) => target === name)
  );
}

/** @param {Token} token */
function draw(token) {
  const text = namesOf(token).join(" · ");
  if (!text) return labelOf(token)?.destroy();
  (labelOf(token) ?? addLabel(token)).text = text;
  place(token);
}

/** @param {Token} token */
function labelOf(token) {
  return /** @type {PIXI.Text | undefined} */ (token.children.find(({ name }) => name === "wound-label"));
}

/** @param {Token} token */
function addLabel(token) {
  const style = Object.assign(CONFIG.canvasTextStyle.clone(), { fontSize: 36, strokeThickness: 6 });
  const label = token.addChild(new PIXI.Text("", style));
  label.name = "wound-label";
  label.anchor.set(0.5, 0);
  return label;
}

/** @param {Token} token At the top, since Foundry's own nameplate is below. */
function place(token) {
  const label = labelOf(token);
  if (!label) return;
  const scale = (SIZE * (canvas.grid?.size ?? token.h)) / Number(label.style.fontSize);
  label.scale.set(scale);
  if (label.width > token.w) label.scale.set((scale * token.w) / label.width);
  label.position.set(token.w / 2, 0);
}
