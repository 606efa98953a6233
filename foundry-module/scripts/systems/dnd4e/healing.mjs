/**
 * Damage, healing and surges. The system applies them and has no hook for any, and the update that
 * it writes has lost the intended amount: 12 healed from -5 moves the sheet by 17. So its methods
 * are wrapped, to note what each call means until its update passes by.
 */

import { read } from "../../base/compat.mjs";
import { missing } from "../missing-features.mjs";
import { takeOngoingReport } from "./ongoing.mjs";
import { maxHitPoints, numberAt } from "./stats.mjs";

/** @typedef {Record<string, number | boolean>} Intention The `meant` of a `sheet` command. */

/** @type {Record<string, (actor: Actor, ...args: any[]) => Intention>} */
const MEANINGS = {
  applyDamage(actor, amount = 0, multiplier = 1, { surgeValueAmount = 0 } = {}) {
    const surges = surgeValueAmount * (numberAt(actor, "system.details.surgeValue") ?? 0);
    const hp = -Math.floor(Number.parseInt(amount) * multiplier + surges * multiplier) || 0;
    return { hp, ongoing: takeOngoingReport() };
  },
  secondWind: (actor) => ({ per_surge: numberAt(actor, "system.details.secondWindValue") ?? 0 }),
  shortRest: (actor) => ({
    per_surge: numberAt(actor, "system.details.surgeValue") ?? 0,
    ends_temp_hp: !read(actor, "system.attributes.hp.temprest"),
  }),
  longRest: () => ({ extended_rest: true }),
};

/** @type {Set<{uuid: string, intention: Intention}>} The calls that have not yet written, oldest first. */
const underWay = new Set();

export function watchIntentions() {
  const prototype = /** @type {Record<string, any>} */ (CONFIG.Actor.documentClass.prototype);
  for (const [method, meaning] of Object.entries(MEANINGS)) {
    if (!(method in prototype)) {
      missing(method);
      continue;
    }
    const original = prototype[method];
    prototype[method] = /** @this {Actor} */ async function (/** @type {unknown[]} */ ...args) {
      const call = { uuid: this.uuid, intention: meaning(this, ...args) };
      underWay.add(call);
      try {
        return await original.apply(this, args);
      } finally {
        underWay.delete(call);
      }
    };
  }
}

/** @type {WoundLedger.Adapter["pools"]} */
export function pools(actor) {
  if (!maxHitPoints(actor)) return {};
  const hitPoints = { hp: "system.attributes.hp.value", temp_hp: "system.attributes.temphp.value" };
  const surges = "system.details.surges.value";
  if (numberAt(actor, surges) !== undefined) return { ...hitPoints, surges };
  if (actor.hasPlayerOwner) missing("Surges");
  return hitPoints;
}

/** @param {Actor} actor A surge that is undone after a night's rest has no room to come back to. */
export function ceilings(actor) {
  return { hp: maxHitPoints(actor), surges: numberAt(actor, "system.details.surges.max") };
}

/** @param {Actor} actor Whether an update of it comes from one of the wrapped methods. */
export function isSystemAtWork(actor) {
  return [...underWay].some(({ uuid }) => uuid === actor.uuid);
}

/**
 * @param {Actor} actor
 * @returns {Intention | undefined} Undefined for an edit by hand.
 */
export function takeIntention(actor) {
  const call = [...underWay].find(({ uuid }) => uuid === actor.uuid);
  if (call) underWay.delete(call);
  return call?.intention;
}
