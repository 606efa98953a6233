/** The bonuses that effects give at the moment of a roll, under keys such as `power.damage.melee.feat`. */
import { generation } from "../../common/setup.mjs";
import { changesOf } from "../../documents/active-effect.mjs";
import { Roll } from "../../dice/roll.mjs";

const TYPES = ["feat", "item", "power", "race", "untyped"];

export const noBonuses = () => Object.fromEntries(TYPES.map((type) => [type, []]));

/** Untyped bonuses add up. Of any other type only the highest counts. */
const stacked = (type, amounts) =>
  type === "untyped" ? amounts.reduce((a, b) => a + b) : Math.max(...amounts);

const byType = (bonuses) =>
  Object.entries(bonuses).flatMap(([type, amounts]) =>
    amounts.length ? [[type, stacked(type, amounts)]] : [],
  );

export const sumOf = (bonuses) => byType(bonuses).reduce((sum, [, amount]) => sum + amount, 0);

/** The effects' bonuses under `prefix`, for a roll that has these keywords. */
export function gather(actor, prefix, keywords) {
  const bonuses = noBonuses();
  for (const { key, value } of actor.appliedEffects.flatMap(changesOf)) {
    const type = TYPES.find((each) => keywords.some((keyword) => key === `${prefix}.${keyword}.${each}`));
    if (type) bonuses[type].push(new Roll(String(value), actor.getRollData()).evaluateSync().total);
  }
  return bonuses;
}

/** The sheet's own typed bonuses compete with those of effects. Its stored total is not read. */
export function saveBonuses(actor) {
  const bonuses = gather(actor, "effect.save", ["global"]);
  const { saves } = actor.system.details;
  for (const type of TYPES) if (saves[type]) bonuses[type].push(saves[type]);
  return bonuses;
}

/** A helper hands a roll its bonuses as named parts in v13, and as lists in the roll's options in v14. */
export function handOver(bonuses, args) {
  if (generation === 14) {
    for (const type of TYPES) args.at(-1).bonuses[type].push(...bonuses[type]);
    return;
  }
  const [[parts], rollData] = args;
  for (const [type, amount] of byType(bonuses)) {
    rollData[`${type}EffectBonus`] = amount;
    parts.push(`@${type}EffectBonus`);
  }
}

const SHARED_BONUSES = noBonuses();

/** The system's roll in v14. Rolls that are given no lists of bonuses share one set of them. */
export class Roll4e extends Roll {
  constructor(formula, data, options = {}) {
    super(formula, data, { bonuses: SHARED_BONUSES, ...options });
  }

  evaluateSync(options) {
    this.terms.push(...Roll.parse(`+ (${sumOf(this.options.bonuses)})`));
    return super.evaluateSync(options);
  }
}
