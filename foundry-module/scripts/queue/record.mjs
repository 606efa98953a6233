/**
 * The one way by which a new action reaches the ledger. It joins the queue first, even while the link
 * is up, so neither a reload nor a bridge that has fallen silent can lose it or change its place.
 */

import { digest, involved } from "../base/commands.mjs";
import { actorOf, isHidden } from "../base/creatures.mjs";
import { notify, t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { deliver } from "./deliver.mjs";
import { enrolIfNew } from "./enrol.mjs";
import { mayRecord } from "./permissions.mjs";
import { askerOf, dequeue, enqueue, keyOf, passOver, queued } from "./queue.mjs";
import { forgetRefused, noteHeard, refused, sendBack, tellAsker } from "./refused.mjs";

/** An action that is only on its way to the writer should not be announced as waiting. */
export const PATIENCE_MS = 1000;

/** @type {Promise<unknown>} */
let draining = Promise.resolve();
/** @type {Map<string, PromiseWithResolvers<any>>} The entries whose caller in this tab awaits the answer. */
const awaited = new Map();
const underWay = new Set();

/** No caller waits out an outage. What is refused after it comes back through refused.mjs. */
export function releaseCallersInOutages() {
  Hooks.on("woundLedger.status", () => {
    if (!ledger.ready) for (const { resolve } of awaited.values()) resolve(null);
  });
}

/**
 * @param {WoundLedger.Command} given
 * @param {{again?: WoundLedger.Again}} [options] See repeats.mjs.
 * @returns {Promise<any>} The result, or null if the command waits in the queue.
 * @throws {Refusal}
 */
export async function record(given, { again } = {}) {
  const request = { command: prepared(given), again };
  const key = keyOf(request);
  if (awaited.has(key)) return awaited.get(key)?.promise;
  const isRetry = refused().some(({ command }) => command.id === request.command.id);
  const answer = Promise.withResolvers();
  awaited.set(key, answer);
  try {
    await enqueue(request);
    // The writer's own pass reports what keeps the queue from draining.
    const stillWaits = () => answer.resolve(null);
    if (ledger.ready) drain().then(stillWaits, stillWaits);
    else stillWaits();
    const result = await answer.promise;
    if (isRetry) await forgetRefused(request.command.id);
    return result;
  } finally {
    awaited.delete(key);
  }
}

/**
 * An action with `before` is a correction. It is sent now or refused, and never waits in the queue.
 * @param {WoundLedger.Command} command
 * @throws {Refusal}
 */
export async function insert(command) {
  if (!ledger.ready) throw Refusal.offline();
  await enrolIfNew(command);
  // Its dice follow from its id, so a preview and what confirms it need the same one.
  const { type, target, before, preview, expect } = command;
  const id = preview || expect ? `added.${digest(type, target, before, ledger.version)}` : undefined;
  return ledger.send(prepared({ id, ...command }));
}

/**
 * `record` for a click: when nothing is about to move, it tells the user why.
 * @type {typeof record}
 */
export async function submit(given, options) {
  const command = prepared(given);
  const { version } = ledger;
  const result = await record(command, options).catch((error) => {
    if (error.code !== "id_reused") throw error;
    return { number: 0 };
  });
  const sayIfItWaits = () => {
    if (queued().some((entry) => entry.command.id === command.id)) notify("info", t("Queue.Waits"));
  };
  if (result?.number <= version) notify("info", t("Queue.Already"));
  else if (!result) setTimeout(sayIfItWaits, game.user.isGM && !ledger.ready ? 0 : PATIENCE_MS);
  return result;
}

/**
 * Record what waits, oldest first, and say whether there was any. The writer takes all of it, and
 * another GM's tab only what it awaits itself.
 */
export function drain() {
  const done = draining.then(async () => {
    const any = Boolean(nextEntry());
    for (let entry = nextEntry(); entry; entry = nextEntry()) await settle(entry);
    return any;
  });
  draining = done.catch(() => {});
  return done;
}

/**
 * Run a click's work, unless the same work is still under way from an earlier click.
 * @param {string} key
 * @param {() => Promise<unknown>} work
 */
export async function once(key, work) {
  if (underWay.has(key)) return notify("info", t("Queue.UnderWay"));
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
    if (error.code !== "id_reused") notify("warn", error.message);
  }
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

function nextEntry() {
  const [oldest] = ledger.ready ? queued() : [];
  return oldest && (ledger.writes || awaited.has(oldest.key)) ? oldest : undefined;
}

/**
 * An entry leaves the queue only after the ledger has answered; its id makes a second try harmless.
 * @param {import("./queue.mjs").Entry} entry
 */
async function settle(entry) {
  try {
    const { result, refusal } = await answerTo(entry);
    const caller = awaited.get(entry.key);
    if (refusal) await (caller ? noteHeard(entry) : sendBack(entry, refusal));
    await dequeue(entry);
    if (refusal) caller?.reject(refusal);
    else caller?.resolve(result);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    console.error(error);
    notify("warn", t("Queue.Dropped", { reason: String(error) }));
    passOver(entry);
  }
}

/**
 * @param {import("./queue.mjs").Entry} entry
 * @returns {Promise<{result?: any, refusal?: Refusal}>}
 * @throws {Refusal} If it may succeed later.
 */
async function answerTo(entry) {
  const { version } = ledger;
  try {
    if (!(await mayRecord(entry))) throw new Refusal({ code: "not_yours", message: t("Queue.NotYours") });
    const result = await deliver(entry);
    if (result?.number <= version && !askerOf(entry)?.isGM) await tellAsker(entry, t("Queue.Already"));
    return { result };
  } catch (error) {
    if (error instanceof Refusal && !error.passing) return { refusal: error };
    throw error;
  }
}
