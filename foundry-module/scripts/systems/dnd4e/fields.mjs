/** Where the system keeps each stat that a wound can lower: its total, and the key that an effect adds to. */

const SKILLS = {
  acrobatics: "acr",
  arcana: "arc",
  athletics: "ath",
  bluff: "blu",
  diplomacy: "dip",
  dungeoneering: "dun",
  endurance: "end",
  heal: "hea",
  history: "his",
  insight: "ins",
  intimidate: "itm",
  nature: "nat",
  perception: "prc",
  religion: "rel",
  stealth: "stl",
  streetwise: "stw",
  thievery: "thi",
};

/**
 * Always "untyped": of typed bonuses the system keeps only the highest, which drops a penalty.
 * @param {string} path
 * @param {string} total
 */
const field = (path, total) => ({ total: `system.${path}.${total}`, key: `system.${path}.untyped` });

/** @type {Record<string, {total: string, key: string}>} */
export const FIELDS = {
  initiative: field("attributes.init", "value"),
  // The walking speed's own bonus cannot go below 0.
  speed: { total: "system.movement.walk.value", key: "system.movement.base.untyped" },
  ac: field("defences.ac", "value"),
  fortitude: field("defences.fort", "value"),
  reflex: field("defences.ref", "value"),
  will: field("defences.wil", "value"),
  ...Object.fromEntries(Object.entries(SKILLS).map(([stat, key]) => [stat, field(`skills.${key}`, "total")])),
};

/** Keys that the system reads when a power is rolled. */
export const POWER_KEYS = {
  attack: "power.attack.global.untyped",
  melee: "power.attack.melee.untyped",
  damage: "power.damage.global.untyped",
};
