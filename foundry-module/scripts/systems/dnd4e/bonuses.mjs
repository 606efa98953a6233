/** What effects add to a roll. The system works that out only as it rolls, so its own helpers are asked. */

import { isV13, read } from "../../base/compat.mjs";

/** @typedef {any} Item4e An Item of the system, which has no published types. */

/** @returns {any} */
export function helpers() {
  return isV13() ? read(game, "helper") : read(globalThis, "dnd4e.utils");
}

/**
 * The whole bonus of a saving throw that is not against any particular effect.
 * @param {Actor} actor
 */
export async function saveBonus(actor) {
  const data = actor.getRollData();
  return isV13()
    ? sumOfParts(data, (parts) => helpers().applySaveEffects([parts], data, actor, undefined, "save"))
    : sumOfBonuses((options) => helpers().applySaveEffects(data, actor, undefined, "save", options));
}

/**
 * What feats, items and other effects add to a power's damage.
 * @param {Item4e} power
 * @param {Item4e | null | undefined} weapon
 */
export async function damageBonus(power, weapon) {
  if (power.system.hit.damageBonusNull) return 0;
  const { actor } = power;
  const data = power.getRollData();
  if (isV13())
    return sumOfParts(data, (parts) => helpers().applyEffects([parts], data, actor, power, weapon, "damage"));
  const wielded = weapon?.getRollData().item;
  return sumOfBonuses((options) =>
    helpers().applyEffects(data, actor, data.item, wielded, "damage", [], false, options),
  );
}

/**
 * On v13 a helper lists references such as "@featEffectBonus", and puts their values in the roll's data.
 * @param {Record<string, any>} data
 * @param {(parts: string[]) => Promise<void>} gather
 */
async function sumOfParts(data, gather) {
  /** @type {string[]} */
  const parts = [];
  await gather(parts);
  return parts.reduce((sum, part) => sum + Number(data[part.slice(1)]), 0);
}

/**
 * On v14 a helper lists bonuses by type, and the system's roll decides which of them stack.
 * @param {(options: object) => Promise<void>} gather
 */
async function sumOfBonuses(gather) {
  const roll = Roll.create("0");
  // The roll's own lists of bonuses are shared with every other roll.
  roll.options = foundry.utils.deepClone(roll.options);
  await gather(roll.options);
  return Number(roll.evaluateSync().total);
}
