/** The part of the dnd4e system's data that concerns wounds. */
import { deepClone, mergeObject } from "../../common/utils.mjs";

const SKILLS_BY_ABILITY = {
  str: "ath",
  con: "end",
  dex: "acr stl thi",
  int: "arc his rel",
  wis: "dun hea ins nat prc",
  cha: "blu dip itm stw",
};

const keyed = (keys, make) => Object.fromEntries(keys.split(" ").map((key) => [key, make(key)]));

/** A number with the slots that effects write to. */
const stat = (fields) => ({
  value: 0,
  ...keyed("feat item power race untyped", () => 0),
  ...keyed("floor ceil absolute", () => null),
  ...fields,
});

const skills = Object.entries(SKILLS_BY_ABILITY).map(([ability, keys]) =>
  keyed(keys, () => stat({ ability, base: 0 })),
);

const CREATURE = {
  abilities: keyed("str con dex int wis cha", () => ({ value: 10 })),
  attributes: { hp: { value: 10, max: 10 }, temphp: { value: 0 }, init: stat({ base: 0 }) },
  actionpoints: { value: 1 },
  defences: keyed("ac fort ref wil", () => stat({ value: 10, base: 10 })),
  details: {
    level: 1,
    isBloodied: false,
    surges: { value: 0, max: 0 },
    surgeEnv: { value: 0 },
    deathsaves: 3,
    deathsavefail: 0,
    saves: stat(),
    role: { secondary: "standard" },
  },
  modifiers: keyed("attack damage skills defences", () => stat()),
  movement: { base: stat({ base: 6 }), walk: stat({ formula: "@base" }) },
  skills: Object.assign({}, ...skills),
};

const NOT_APPLICABLE = { none: false };
const HAZARD = {
  attributes: { hp: NOT_APPLICABLE, init: NOT_APPLICABLE },
  defences: keyed("ac fort ref wil", () => NOT_APPLICABLE),
  movement: NOT_APPLICABLE,
};

const DERIVED = {
  abilities: keyed("str con dex int wis cha", () => ({ mod: 0 })),
  details: { bloodied: 0, surgeValue: 0, secondWindValue: 0 },
  skills: {
    ...keyed(Object.values(SKILLS_BY_ABILITY).join(" "), () => ({ total: 0 })),
    "*": stat({ ability: "", base: 0, total: 0 }),
  },
};

export const ACTOR_FIELDS = [CREATURE, HAZARD, DERIVED].reduce((all, fields) => mergeObject(all, fields), {});

export function actorDefaults(type) {
  const defaults = deepClone(CREATURE);
  if (type === "Player Character") delete defaults.details.role;
  if (type !== "Hazard") return defaults;
  delete defaults.skills;
  delete defaults.details.surges;
  return mergeObject(defaults, HAZARD);
}

export const ITEM_DEFAULTS = {
  power: {
    weaponType: "melee",
    weaponUse: "default",
    rangeType: "weapon",
    attack: { isAttack: true, isBasic: false, ability: "str", def: "ac", formula: "0" },
    hit: {
      isDamage: true,
      formula: "@powBase + @powerMod + @wepDamage",
      damageBonusNull: false,
      healSurge: "",
    },
  },
  weapon: {
    equipped: true,
    isRanged: false,
    weaponType: "militaryM",
    damageForm: "0",
    weaponHand: "hMain",
    properties: { ver: false },
  },
};

export const ITEM_FIELDS = { ...ITEM_DEFAULTS.power, ...ITEM_DEFAULTS.weapon };
