import { generation } from "../../common/setup.mjs";
import { Item } from "../../documents/actor.mjs";
import { gather, handOver, saveBonuses, sumOf } from "./bonuses.mjs";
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

function bonusesOf({ actor, system }, roll) {
  const reach = isMelee(system, getWeaponUse(system, actor)) ? "melee" : "ranged";
  return gather(actor, `power.${roll}`, ["global", reach]);
}

export const effectBonus = (power, roll) => sumOf(bonusesOf(power, roll));

export async function applyEffects(...args) {
  const [actor, power, , roll] = args.slice(generation === 13 ? 2 : 1);
  handOver(bonusesOf({ actor, system: generation === 13 ? power.system : power }, roll), args);
}

export async function applySaveEffects(...args) {
  handOver(saveBonuses(args[generation === 13 ? 2 : 1]), args);
}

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

  /** Only an attack at a target names the defence. */
  async attackRoll(hasTarget) {
    const options = {
      powerEffects: [],
      ...(hasTarget && { attackedDef: this.system.attack.def }),
      ...(generation === 13 && { parent: this.actor.uuid }),
    };
    return new Roll(`1d20 + ${await this.getAttackBonus()}`, {}, options).evaluate();
  }

  async rollAttack() {
    await (
      await this.attackRoll(false)
    ).toMessage({ speaker: ChatMessage.getSpeaker({ actor: this.actor }) });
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
