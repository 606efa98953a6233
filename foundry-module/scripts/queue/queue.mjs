/**
 * The durable queue. A command waits in a flag of the document whose change caused it (an actor, an
 * attack message), written by that same change, or else in a flag of the user who asked.
 *
 * Each entry has a key of its own, because Foundry merges objects but replaces arrays: two clients
 * can add and remove entries at once and lose none.
 */

import { digest, membersOf } from "../base/commands.mjs";
import { flaggedActors } from "../base/creatures.mjs";
import { flagsOf, ID } from "../base/flags.mjs";

/** @typedef {Actor | ChatMessage | User} Carrier */
/** @typedef {WoundLedger.Waiting & {carrier: Carrier, key: string}} Entry */
/** @typedef {Partial<WoundLedger.Waiting> & {command: WoundLedger.Command}} Request */

let lastOrder = 0;

/** Entries that could not be sent or removed. They wait for a reload, and hold up nothing meanwhile. */
const stuck = new Set();

/** Turn every change of the queue, wherever it lies, into the hook "woundLedger.queue". */
export function watchQueue() {
  const changed = () => Hooks.callAll("woundLedger.queue");
  /** @type {(document: unknown, changes: object) => void} */
  const updated = (_document, changes) => {
    if (["queue", "refused"].some((flag) => foundry.utils.hasProperty(changes, `flags.${ID}.${flag}`)))
      changed();
  };
  Hooks.on("updateActor", updated);
  Hooks.on("updateUser", updated);
  Hooks.on("updateChatMessage", updated);
  Hooks.on("createChatMessage", (message) => void (flagsOf(message).queue && changed()));
  Hooks.on("deleteChatMessage", (message) => void (queuedOn(message).length && changed()));
}

/**
 * Everything that waits, oldest first.
 * @returns {Entry[]}
 */
export function queued() {
  const carriers = [...game.users.contents, ...flaggedActors(), ...game.messages.contents];
  return carriers.flatMap(queuedOn).sort((a, b) => a.order - b.order);
}

/**
 * @param {Carrier} carrier
 * @returns {Entry[]}
 */
export function queuedOn(carrier) {
  return Object.entries(flagsOf(carrier).queue ?? {})
    .filter(([key, entry]) => isWellFormed(entry) && !stuck.has(`${key} ${entry.order}`))
    .filter(([, { owner = carrier.uuid }]) => owner === carrier.uuid)
    .map(([key, { order, by, command, again }]) => ({ carrier, key, order, by, command, again }));
}

/**
 * A player's own entries are theirs whatever they say. A GM holds some on behalf of others.
 * @param {Entry} entry
 */
export function askerOf({ carrier, by }) {
  return carrier instanceof User && !carrier.isGM ? carrier : game.users.get(by);
}

/** @param {Request} request */
export function keyOf({ command, again }) {
  return digest(command, again ?? false);
}

/** @param {any} entry Whoever owns a document can write anything in its flags. */
function isWellFormed(entry) {
  return (
    Number.isSafeInteger(entry?.order) &&
    entry.command &&
    membersOf(entry.command).every((member) => member?.type)
  );
}

/**
 * The flag that queues a command, to be added to a change that is about to be made.
 * @param {WoundLedger.Command} command
 * @param {Partial<WoundLedger.Waiting>} [fields] An actor's entry names its `owner`, so that a copy of
 *   the actor does not repeat it.
 * @returns {[path: string, entry: object]}
 */
export function queueFlag(command, { owner, again, order = nextOrder(), by = game.user.id } = {}) {
  const entry = { order, by, command, ...(owner && { owner }), ...(again && { again }) };
  return [`flags.${ID}.queue.${keyOf({ command, again })}`, entry];
}

/**
 * Queue commands on this user. Foundry's server lets no other player write there, so the document
 * itself says who asked. One that waits there already keeps its place.
 * @param {Request[]} requests
 */
export async function enqueue(...requests) {
  const waiting = new Set(queuedOn(game.user).map(({ key }) => key));
  const fresh = requests.filter((request) => !waiting.has(keyOf(request)));
  if (fresh.length)
    await game.user.update(Object.fromEntries(fresh.map((request) => queueFlag(request.command, request))));
}

/** @param {Entry} entry */
export async function dequeue(entry) {
  const { carrier, key, order } = entry;
  await /** @type {User} */ (carrier).unsetFlag(ID, /** @type {never} */ (`queue.${key}`));
  if (flagsOf(carrier).queue?.[key]?.order === order) passOver(entry);
}

/** @param {Entry} entry */
export function passOver({ key, order }) {
  stuck.add(`${key} ${order}`);
}

/** The time, pushed past all that already waits: players' clocks disagree, sometimes by hours. */
function nextOrder() {
  lastOrder = Math.max(Date.now(), lastOrder + 1, (queued().at(-1)?.order ?? 0) + 1);
  return lastOrder;
}
