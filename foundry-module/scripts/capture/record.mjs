/** The one way by which a new action reaches the ledger: at once if it can, through the queue if not. */

import { digest, membersOf, t } from "../common.mjs";
import { actorOf, isHidden } from "../creatures.mjs";
import { Refusal } from "../link/connection.mjs";
import { ledger } from "../link/ledger.mjs";
import { withLikelyCause } from "./cause.mjs";
import { enrol } from "./enrol.mjs";
import { choiceMeant, mayRecord } from "./judge.mjs";
import { dequeue, enqueue, nextOrder, passOver, queued } from "./queue.mjs";
import { endsAnotherEncounter } from "./tracker.mjs";

/** A repeat of something recorded, and an answer that someone else gave first. */
const AS_GOOD_AS_DONE = ["id_reused", "nothing_to_do", "not_pending"];

/** @type {Promise<unknown>} */
let previous = Promise.resolve();
const underWay = new Set();

/**
 * @param {WoundLedger.Command} given
 * @returns {Promise<any>} The result, or null if the command waits in the queue.
 * @throws {Refusal}
 */
export function record(given) {
  const command = prepared(given);
  const order = nextOrder();
  return inTurn(async () => {
    try {
      if (ledger.writes) await drainQueue(order);
      if (ledger.ready && !oldestBefore(order)) return await deliver(command, game.user);
    } catch (error) {
      if (!(error instanceof Refusal && error.passing)) throw error;
    }
    await enqueue({ command, order });
    return null;
  });
}

/** On the writer: record all that waits, oldest first, and say whether there was any. */
export function drain() {
  return inTurn(() => drainQueue(Infinity));
}

/**
 * Run a click's work, unless the same work is still under way from an earlier click.
 * @param {string} key
 * @param {() => Promise<unknown>} work
 */
export async function once(key, work) {
  if (underWay.has(key)) return;
  underWay.add(key);
  await attempt(work()).finally(() => underWay.delete(key));
}

/**
 * Show a refusal to the user, instead of throwing it.
 * @template T
 * @param {Promise<T>} work
 */
export async function attempt(work) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!["id_reused", "not_pending"].includes(error.code)) notify(error.message);
  }
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = previous.then(work);
  previous = done.catch(() => {});
  return done;
}

/**
 * @param {WoundLedger.Command} command
 * @returns {WoundLedger.Command}
 */
function prepared(command) {
  const unseen = involved(command)
    .map(actorOf)
    .some((actor) => actor && isHidden(actor));
  const id = command.id ?? foundry.utils.randomID();
  if (command.type === "batch") return { ...command, id, commands: command.commands.map(prepared) };
  return { ...(unseen && { secret: true }), ...command, id };
}

/**
 * @param {WoundLedger.Command} command
 * @returns {string[]}
 */
function involved(command) {
  const named = membersOf(command).flatMap(({ target, attacker }) => [target, attacker]);
  return [...new Set(named.filter(Boolean))];
}

/**
 * @param {WoundLedger.Command} command
 * @param {User | undefined} user
 */
async function deliver(command, user) {
  if (await endsAnotherEncounter(command)) return null;
  try {
    for (const uuid of involved(command)) await enrol(uuid);
  } catch (error) {
    // A creature whose stats nobody has entered yet has no wounds for its turn to act on.
    if (command.type === "turn" && error instanceof Refusal && !error.passing) return null;
    throw error;
  }
  const choice = command.type === "choose" && choiceMeant(command.action);
  const caused = await withLikelyCause(command);
  return ledger.send({ ...caused, ...(choice && { action: choice.action }), by: user?.name });
}

/** @param {number} order */
function oldestBefore(order) {
  return queued().find((entry) => entry.order < order);
}

/**
 * An entry leaves the queue only after the ledger has answered; its id makes a second try harmless.
 * @param {number} order
 */
async function drainQueue(order) {
  const any = Boolean(oldestBefore(order));
  for (let entry = oldestBefore(order); entry && ledger.writes; entry = oldestBefore(order)) {
    try {
      await answer(entry);
      await dequeue(entry);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      console.error(error);
      notify(t("Queue.Dropped", { reason: String(error) }));
      passOver(entry);
    }
  }
  return any;
}

/** @param {import("./queue.mjs").Entry} entry */
async function answer(entry) {
  const asker = entry.carrier instanceof User ? entry.carrier : game.users.get(entry.by);
  try {
    if (!(await mayRecord(entry))) await tellRefused(entry, asker);
    else if (!isAnswered(entry.command)) await deliver(entry.command, asker);
  } catch (error) {
    if (!(error instanceof Refusal) || error.passing) throw error;
    if (!AS_GOOD_AS_DONE.includes(error.code)) notify(t("Queue.Dropped", { reason: error.message }));
  }
}

/** @param {WoundLedger.Command} command */
function isAnswered({ type, action }) {
  return type === "choose" && typeof action === "string" && !choiceMeant(action);
}

/**
 * @param {import("./queue.mjs").Entry} entry
 * @param {User | undefined} user
 */
async function tellRefused({ key }, user) {
  const _id = digest("refused", key);
  if (!user?.id || game.messages.has(_id)) return;
  const whisper = { _id, content: t("Queue.NotYours"), whisper: [user.id], speaker: { alias: t("Title") } };
  await ChatMessage.create(whisper, { keepId: true });
}

/** @param {string} text Notifications take markup, and a refusal may quote a name. */
function notify(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(text));
}
