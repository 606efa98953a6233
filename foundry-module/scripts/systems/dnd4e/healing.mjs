/**
 * Damage, healing and surges. The system applies them and has no hook for any, and the update that
 * it writes has lost the intended amount: 12 healed from -5 moves the sheet by 17. So its methods
 * are wrapped, to note what each call means until its update passes by.
 */

import { missing } from "../notices.mjs";
import { takeOngoingReport } from "./ongoing.mjs";
import { maxHitPoints, numberAt } from "./stats.mjs";

/**
 * @typedef {object} Intention
 * @property {number} [hp] The exact amount: negative harms, positive heals.
 * @property {number} [perSurge] The least that each surge heals; dice may add to it.
 * @property {boolean} [isOngoing]
 * @property {boolean} [endsTempHp]
 * @property {boolean} [extendedRest]
 */

/** @type {Record<string, (actor: Actor, ...args: any[]) => Intention>} */
const MEANINGS = {
  applyDamage(actor, amount = 0, multiplier = 1, { surgeValueAmount = 0 } = {}) {
    const surges = surgeValueAmount * (numberAt(actor, "system.details.surgeValue") ?? 0);
    const hp = -Math.floor(Number.parseInt(amount) * multiplier + surges * multiplier) || 0;
    return { hp, isOngoing: takeOngoingReport() };
  },
  secondWind: (actor) => ({ perSurge: numberAt(actor, "system.details.secondWindValue") ?? 0 }),
  shortRest: (actor) => ({
    perSurge: numberAt(actor, "system.details.surgeValue") ?? 0,
    endsTempHp: !foundry.utils.getProperty(actor, "system.attributes.hp.temprest"),
  }),
  longRest: () => ({ extendedRest: true }),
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
  return { surges: numberAt(actor, "system.details.surges.max") };
}

/** @type {NonNullable<WoundLedger.Adapter["explain"]>} */
export function explain(actor, before, after) {
  const intention = takeIntention(actor);
  const [hp, temp_hp, surges] = /** @type {const} */ (["hp", "temp_hp", "surges"]).map(
    (pool) => (after[pool] ?? 0) - (before[pool] ?? 0),
  );
  if (intention.extendedRest) return [{ type: "rest", hp: after.hp, observed: { hp, temp_hp, surges } }];
  if (intention.hp && intention.hp < 0) {
    const noHit = intention.isOngoing && { cause: null };
    return [{ type: "adjust", hp: intention.hp, ...noHit, observed: { hp, temp_hp } }];
  }

  const spent = Math.max(0, -surges);
  /** @type {WoundLedger.Command[]} */
  const commands = Array.from({ length: spent }, () => ({
    type: "surge",
    healing: 0,
    observed: { surges: -1 },
  }));

  const healed = intention.hp ?? healedBySurges(actor, intention, spent, before, after);
  if (healed > 0) commands.push(...healing(healed, spent, hp));
  else if (hp) commands.push({ type: "adjust", shift: hp, observed: { hp } });

  if (temp_hp > 0) commands.push({ type: "adjust", temp_hp: after.temp_hp, observed: { temp_hp } });
  else if (temp_hp || intention.endsTempHp)
    commands.push({ type: "adjust", set_temp_hp: after.temp_hp, observed: { temp_hp } });
  return commands;
}

/**
 * @param {Actor} actor
 * @returns {Intention} Empty for an edit by hand.
 */
function takeIntention(actor) {
  const call = [...underWay].find(({ uuid }) => uuid === actor.uuid);
  if (call) underWay.delete(call);
  return call?.intention ?? {};
}

/**
 * The sheet shows the amount, unless it stopped at full health.
 * @param {Actor} actor
 * @param {Intention} intention
 * @param {number} spent
 * @param {WoundLedger.Pools} before
 * @param {WoundLedger.Pools} after
 */
function healedBySurges(actor, { perSurge }, spent, { hp: was = 0 }, { hp: is = 0 }) {
  if (perSurge === undefined) return 0;
  const shown = is - Math.max(0, was);
  return is === maxHitPoints(actor) ? Math.max(shown, perSurge * spent) : shown;
}

/**
 * Each surge is the cause of its share of the healing, so that undoing one takes back only that.
 * @param {number} amount
 * @param {number} surges
 * @param {number} observed
 * @returns {WoundLedger.Command[]}
 */
function healing(amount, surges, observed) {
  const shares = Math.min(amount, Math.max(1, surges));
  return Array.from({ length: shares }, (_, index) => ({
    type: "adjust",
    hp: Math.floor((amount + index) / shares),
    ...(surges > 0 && { cause: index }),
    ...(index === 0 && { observed: { hp: observed } }),
  }));
}
