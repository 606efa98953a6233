import { generation } from "../../common/setup.mjs";
import { changesOf } from "../../documents/active-effect.mjs";
import { Item } from "../../documents/actor.mjs";
import { ITEM_DEFAULTS, ITEM_FIELDS } from "./fields.mjs";

export function getWeaponUse(power, actor) {
  if (power.weaponUse === "none" || power.weaponType === "none") return null;
  return actor.itemTypes.weapon.find(({ system }) => system.equipped) ?? null;
}

function formulaData(actor, power, weapon) {
  return {
    powBase: "1d8",
    powerMod: actor.system.abilities[power.attack.ability].mod,
    wepDamage: `(${weapon?.damageForm ?? 0})`,
    atkMod: actor.system.modifiers.attack.value,
    dmgMod: actor.system.modifiers.damage.value,
  };
}

/** How the system's v13 releases fill in a formula. In v14 a power's roll data does it. */
export function commonReplace(formula, actor, power, weapon) {
  return Roll.replaceFormulaData(formula, formulaData(actor, power, weapon));
}

function isMelee({ weaponType, rangeType }, weapon) {
  if (weaponType === "meleeRanged") return !weapon?.system.isRanged;
  return weaponType === "melee" || ["melee", "reach", "touch"].includes(rangeType);
}

/** The sum of the effect keys `power.<roll>.<scope>.untyped` that reach this power. */
export function effectBonus({ actor, system }, roll) {
  const melee = isMelee(system, getWeaponUse(system, actor));
  const keys = ["global", melee ? "melee" : "ranged"].map((scope) => `power.${roll}.${scope}.untyped`);
  const changes = actor.appliedEffects.flatMap(changesOf).filter(({ key }) => keys.includes(key));
  return changes.reduce((sum, { value }) => sum + Number(value), 0);
}

/** The helper that hands a roll its effects' bonus: as a named part in v13, as a typed bonus in v14. */
export const applyEffects = {
  async 13([parts], rollData, _actor, power, _weapon, roll) {
    rollData.untypedEffectBonus = effectBonus(power, roll);
    parts.push("@untypedEffectBonus");
  },
  async 14(_rollData, actor, system, _weapon, roll, _extraDamage, _target, { bonuses }) {
    bonuses.untyped.push(effectBonus({ actor, system }, roll));
  },
}[generation];

export class Item4e extends Item {
  static systemFields = ITEM_FIELDS;

  static systemDefaults(type) {
    return ITEM_DEFAULTS[type];
  }

  getRollData() {
    const data = { ...this.actor.getRollData(), item: super.getRollData() };
    if (generation === 13 || this.type !== "power") return data;
    return {
      ...data,
      ...formulaData(this.actor, this.system, getWeaponUse(this.system, this.actor)?.system),
    };
  }

  /** A formula if dice are involved, and undefined for a power that cannot attack. */
  async getAttackBonus() {
    if (this.type !== "power" || !this.system.attack.isAttack) return undefined;
    const weapon = getWeaponUse(this.system, this.actor);
    if (!weapon && this.system.weaponUse !== "none" && this.system.weaponType !== "none") return undefined;
    const base = commonReplace(this.system.attack.formula, this.actor, this.system, weapon?.system);
    const roll = new Roll(`${base} + (${effectBonus(this, "attack")})`);
    return roll.isDeterministic ? roll.evaluateSync().total : roll.formula;
  }
}
