/**
 * Which messages' 3D dice are still in the air, on anyone's screen. Dice So Nice tells each tab only
 * of its own animation, so the tabs tell each other.
 */

import { ID } from "./flags.mjs";

const CHANNEL = `module.${ID}`;

/** An animation may never end, and a tab may never answer. */
export const LONGEST_WAIT_MS = 10_000;

/** @typedef {PromiseWithResolvers<void>} Landing */
/** @type {Map<string, {watchers: Set<string>, here: Landing, everywhere: Landing}>} By message. */
const flying = new Map();

export function has3dDice() {
  return Boolean(game.modules.get("dice-so-nice")?.active);
}

export function watchDice() {
  if (!has3dDice()) return;
  Hooks.on("createChatMessage", (message) => follow(message, message.rolls));
  Hooks.on("preUpdateChatMessage", (message, _changes, options) => {
    Object.assign(options, { woundLedgerRolls: message.rolls.length });
  });
  Hooks.on("updateChatMessage", (message, _changes, options) => {
    if ("woundLedgerRolls" in options) follow(message, message.rolls.slice(Number(options.woundLedgerRolls)));
  });
  Hooks.on("userConnected", (user, isConnected) => {
    if (!isConnected) for (const id of flying.keys()) land(id, String(user.id));
  });
  game.socket?.on(CHANNEL, (/** @type {{landed?: string}} */ { landed }, /** @type {string} */ sender) => {
    if (landed && sender !== game.user.id) land(landed, sender);
  });
}

/** @param {string} id A message's. */
export function isFlying(id) {
  return flying.has(id);
}

/** @param {string} id A message's. */
export function isFlyingHere(id) {
  return Boolean(flying.get(id)?.watchers.has(game.user.id));
}

/** @param {string} id A message's. */
export async function landingHere(id) {
  await flying.get(id)?.here.promise;
}

/** Resolves when the dice that are now in the air have landed for everyone. */
export async function landing() {
  await Promise.all([...flying.values()].map(({ everywhere }) => everywhere.promise));
}

/**
 * @param {ChatMessage} message
 * @param {Roll[]} rolls Those that it has just gained.
 */
async function follow(message, rolls) {
  const id = String(message.id);
  if (flying.has(id) || !rolls.some(({ dice }) => dice.length)) return;
  const watchers = new Set(game.users.filter((user) => user.active).map((user) => user.id));
  const flight = { watchers, here: Promise.withResolvers(), everywhere: Promise.withResolvers() };
  flying.set(id, flight);
  const timer = setTimeout(() => land(id, ...watchers), LONGEST_WAIT_MS);
  flight.everywhere.promise.then(() => clearTimeout(timer));
  // Older releases would wait for ever for dice that they do not show, and a hidden tab shows none.
  if (message.isContentVisible && !document.hidden) await game.dice3d?.waitFor3DAnimationByMessageID(id);
  game.socket?.emit(CHANNEL, { landed: id });
  land(id, game.user.id);
}

/**
 * @param {string} id
 * @param {...string} users Those on whose screens its dice lie still.
 */
function land(id, ...users) {
  const flight = flying.get(id);
  if (!flight) return;
  for (const user of users) flight.watchers.delete(user);
  if (!isFlyingHere(id)) flight.here.resolve();
  if (!flight.watchers.size) {
    flying.delete(id);
    flight.everywhere.resolve();
  }
  Hooks.callAll("woundLedger.landed", id);
}
