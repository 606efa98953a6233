/** What a check is made of. A check passes by returning, and fails by throwing. */

import { effectData } from "../apply/effects.mjs";
import { digest } from "../base/commands.mjs";
import { ours } from "../base/flags.mjs";
import { t } from "../base/text.mjs";

/** The world lacks something that a check needs to look at. */
export class NotChecked extends Error {
  /** @param {string} reason A key under WOUNDLEDGER.SelfTest.NotChecked. */
  constructor(reason) {
    super(t(`SelfTest.NotChecked.${reason}`));
  }
}

/**
 * @param {string} name A key under WOUNDLEDGER.SelfTest.Checks.
 * @param {WoundLedger.Check["run"]} run
 * @param {Record<string, string>} [data]
 * @returns {WoundLedger.Check}
 */
export function check(name, run, data) {
  return { name, data, run };
}

/**
 * @param {unknown} found
 * @param {unknown} wanted
 */
export function expect(found, wanted) {
  // JSON has no word for undefined or NaN.
  const [is, should] = [found, wanted].map((v) => (typeof v === "object" ? JSON.stringify(v) : String(v)));
  if (is !== should) throw new Error(t("SelfTest.Mismatch", { is, should }));
}

/**
 * Read something while an actor has these effects, made just as a wound's effects are.
 * @template T
 * @param {Actor} actor
 * @param {WoundLedger.Placement[]} placements
 * @param {() => T} read
 */
export async function under(actor, placements, read) {
  const sources = await Promise.all(placements.map((each) => effectData(digest(each.key), each)));
  return withEffects(actor, sources, read);
}

/**
 * @template T
 * @param {Actor} actor
 * @param {any[]} sources
 * @param {(made: ActiveEffect[]) => T} read
 * @returns {Promise<Awaited<T>>}
 */
export async function withEffects(actor, sources, read) {
  const options = { ...ours(), keepId: true };
  const made = (await actor.createEmbeddedDocuments("ActiveEffect", sources, options)) ?? [];
  try {
    return await read(made);
  } finally {
    const ids = made.map(({ id }) => String(id));
    await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ours());
  }
}

/**
 * How far these effects move a number.
 * @param {Actor} actor
 * @param {WoundLedger.Placement[]} placements
 * @param {() => unknown} read
 */
export async function shiftUnder(actor, placements, read) {
  const before = Number(await read());
  return Number(await under(actor, placements, read)) - before;
}

/**
 * Listen to a hook only while some work runs.
 * @template T
 * @param {Hooks.HookName} hook
 * @param {(...args: any[]) => unknown} listener
 * @param {() => Promise<T>} work
 */
export async function listening(hook, listener, work) {
  const id = Hooks.on(hook, /** @type {any} */ (listener));
  return work().finally(() => Hooks.off(hook, id));
}
