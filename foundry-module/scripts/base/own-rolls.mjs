/**
 * Saves and HT rolls that wait on their cards for a player's click. The ledger has fixed and recorded
 * the dice already, so a click only throws them, and needs neither the bridge nor a GM.
 */

import { digest } from "./commands.mjs";
import { flagsOf } from "./flags.mjs";
import { isFlying, isFlyingHere } from "./flying-dice.mjs";

/** Or a player could put off a penalty by not rolling. */
export const TIME_TO_ROLL_MS = 120_000;

/** @type {Map<string, WoundLedger.OwnRoll[]>} By card. */
const onCards = new Map();
/** The keys of those that have been thrown, or whose time is up. */
const closed = new Set();

export function watchOwnRolls() {
  Hooks.once("setup", () => game.messages.forEach(read));
  Hooks.on("createChatMessage", (message) => {
    read(message);
    const thrown = ownRolls().find(({ key }) => throwId(key) === message.id);
    if (thrown) close(thrown.key);
  });
  Hooks.on("updateChatMessage", read);
  Hooks.on("deleteChatMessage", ({ id }) => void (onCards.delete(String(id)) && announce()));
  Hooks.on("woundLedger.landed", (id) => {
    if (ownRolls().some(({ key, card }) => id === card || id === throwId(key))) announce();
  });
}

/** All that cards still carry, thrown or not. */
export function ownRolls() {
  return [...onCards.values()].flat();
}

/**
 * The id of the message that throws a roll. Foundry takes only one, however many people click.
 * @param {string} key
 */
export function throwId(key) {
  return digest("throw", key);
}

/** @param {WoundLedger.OwnRoll} roll */
export function isUnthrown({ key, until }) {
  return !closed.has(key) && !game.messages.has(throwId(key)) && game.time.serverTime < until;
}

/** @param {WoundLedger.OwnRoll} roll Whether someone at the table has yet to see how it fell. */
export function isAwaited(roll) {
  return isUnthrown(roll) || isFlying(throwId(roll.key));
}

/** @param {WoundLedger.OwnRoll} roll */
export function isAwaitedHere(roll) {
  return isUnthrown(roll) || isFlyingHere(throwId(roll.key));
}

/**
 * A card's row with nothing that follows from a roll.
 * @template {WoundLedger.CardRow} Row
 * @param {Row} row
 * @param {WoundLedger.OwnRoll} roll
 * @returns {Row}
 */
export function untilRolled(row, { steps }) {
  return { ...row, steps, reminders: [], marks: {} };
}

/** @param {ChatMessage} message */
function read(message) {
  const { card } = flagsOf(message);
  if (!card || !message.author?.isGM) return;
  /** @type {WoundLedger.OwnRoll[]} */
  const rolls = JSON.parse(card).rows.flatMap((/** @type {WoundLedger.CardRow} */ { roll }) => roll ?? []);
  if (!onCards.delete(String(message.id)) && !rolls.length) return;
  if (rolls.length) onCards.set(String(message.id), rolls);
  for (const { key, until } of rolls) setTimeout(() => close(key), until - game.time.serverTime);
  announce();
}

/** @param {string} key */
function close(key) {
  closed.add(key);
  announce();
}

function announce() {
  if (game.ready) Hooks.callAll("woundLedger.suspense");
}
