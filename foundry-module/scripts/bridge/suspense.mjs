/**
 * What the ledger has recorded and the table must not see yet. First the attack's dice land, then the
 * card is posted, then the card's dice land, and only then does the target change.
 */

import { ID, notesOf } from "../base/flags.mjs";
import { has3dDice, landing, LONGEST_WAIT_MS } from "../base/flying-dice.mjs";
import { isAwaited, ownRolls } from "../base/own-rolls.mjs";
import { lastSeen } from "./last-seen.mjs";
import { ledger } from "./ledger.mjs";
import { viewOf } from "./views.mjs";

/** @typedef {"early" | "due" | "posted"} Stage Of a row's card. */

/** @type {Set<{row: Protocol.Row, stage: Stage}>} */
const held = new Set();
/** @type {WeakMap<Actor, WoundLedger.View | null>} */
const lastShown = new WeakMap();

/** It must hear of an update before anything that draws. */
export function keepSuspense() {
  Hooks.on("woundLedger.update", ({ rows, version }) => {
    if (!has3dDice() && !game.settings.get(ID, "ownRolls")) return;
    for (const row of rows) if (row.stands && (row.type === "hit" || row.dice.length)) hold(row, version);
  });
}

/** @param {Stage} [stage] */
export function heldRows(stage) {
  return [...held].filter((each) => !stage || each.stage === stage).map(({ row }) => row);
}

/** @param {string} uuid Whether dice that concern a creature have yet to land. */
export function awaitsDice(uuid) {
  return heldRows().some(({ command }) => command.target === uuid);
}

/** @param {string} uuid The same, or its player has yet to roll. */
export function isInSuspense(uuid) {
  return awaitsDice(uuid) || ownRolls().some((roll) => roll.target === uuid && isAwaited(roll));
}

/** @param {string} key Of a choice, which would tell that a save has failed. */
export function isWithheld(key) {
  return (
    heldRows().some(({ id, players }) => key === id || key === players?.key) ||
    ownRolls().some((roll) => roll.key === key && isAwaited(roll))
  );
}

/**
 * `viewOf`, for a token. Only a connected GM needs this: for the others, the writer holds the view back.
 * @param {Actor} actor
 */
export function shownViewOf(actor) {
  if (!ledger.ready || !isInSuspense(actor.uuid)) lastShown.set(actor, viewOf(actor));
  return lastShown.has(actor) ? lastShown.get(actor) : notesOf(actor).view;
}

/**
 * @param {Protocol.Row} row
 * @param {number} version
 */
async function hold(row, version) {
  const entry = { row, stage: /** @type {Stage} */ ("early") };
  held.add(entry);
  await landing();
  entry.stage = "due";
  Hooks.callAll("woundLedger.suspense");
  await cardsPosted(version);
  entry.stage = "posted";
  await landing();
  held.delete(entry);
  Hooks.callAll("woundLedger.suspense");
}

/**
 * The writer may be another tab. It marks a version as seen once it has posted the cards.
 * @param {number} version
 */
async function cardsPosted(version) {
  const { promise, resolve } = Promise.withResolvers();
  const check = () => void ((lastSeen()?.version ?? 0) >= version && resolve(null));
  const [hook, timer] = [Hooks.on("updateSetting", check), setTimeout(resolve, LONGEST_WAIT_MS)];
  check();
  await promise;
  Hooks.off("updateSetting", hook);
  clearTimeout(timer);
}
