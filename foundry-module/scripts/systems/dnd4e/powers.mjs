/** The system has no attack or damage bonus for an actor, only for each power. */

import { isV13 } from "../../base/compat.mjs";
import { damageBonus, helpers } from "./bonuses.mjs";

/** @typedef {any} Power An Item of the system, which has no published types. */

const MELEE_RANGES = ["melee", "reach", "touch"];
const DICE = /\([^()]*\)d\d+[a-z<>=\d]*|\d*d\d+[a-z<>=\d]*/gi;
const DAMAGE_TYPES = /\[[^\]]*\]/g;

/**
 * The "original" bonuses that the cap halves: the melee basic attack's, else the best melee
 * power's, and the best of the other powers. A bonus that cannot be read is left out, and has no cap.
 * @param {Actor} actor
 */
export async function powerBonuses(actor) {
  const attacks = [];
  for (const power of /** @type {Power[]} */ (actor.items.contents)) {
    const bonus = power.type === "power" ? await power.getAttackBonus() : undefined;
    const flat = bonus === undefined ? undefined : flatPart(String(bonus));
    if (flat !== undefined) attacks.push({ power, bonus: flat });
  }
  attacks.sort((a, b) => b.bonus - a.bonus);

  const melee = attacks.filter(({ power }) => isMelee(power));
  const main = melee.find(({ power }) => power.system.attack.isBasic) ?? melee.at(0);
  const other = attacks.find(({ power }) => !isMelee(power));
  const damaging = (main ?? other)?.power;
  return {
    melee_attack: main?.bonus,
    other_attack: other?.bonus,
    damage: damaging && (await flatDamage(damaging)),
  };
}

/** @param {Power} power */
function isMelee({ system, actor }) {
  if (system.weaponType === "melee" || MELEE_RANGES.includes(system.rangeType)) return true;
  if (!["meleeRanged", "any"].includes(system.weaponType) || system.rangeType !== "weapon") return false;
  // Such a power is whatever the weapon in hand makes it.
  return actor.items.some(
    (/** @type {Power} */ item) => item.type === "weapon" && item.system.equipped && !item.system.isRanged,
  );
}

/**
 * What a power's damage adds to its dice, as the system would roll it.
 * @param {Power} power
 */
async function flatDamage(power) {
  const weapon = helpers().getWeaponUse(power.system, power.actor);
  const formula = String(power.system.hit.formula ?? "");
  const flat = flatPart(
    isV13()
      ? helpers().commonReplace(formula, power.actor, power.system, weapon?.system)
      : Roll.replaceFormulaData(formula, power.getRollData(), /** @type {{}} */ ({ recursive: true })),
  );
  // The system adds this point inside its roll, where it cannot be asked for.
  const isVersatile = weapon?.system.properties.ver && weapon.system.weaponHand === "hTwo";
  return flat === undefined ? undefined : flat + (isVersatile ? 1 : 0) + (await damageBonus(power, weapon));
}

/**
 * What a formula adds to its dice: 5 for "1d8 + 3 + (2)[fire]".
 * @param {string} formula
 */
function flatPart(formula) {
  try {
    return Math.floor(Roll.safeEval(formula.replace(DAMAGE_TYPES, "").replace(DICE, "0")));
  } catch {
    return undefined;
  }
}
