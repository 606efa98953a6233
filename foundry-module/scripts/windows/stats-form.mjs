import { hasAdapter } from "../base/adapter.mjs";
import { t, word } from "../base/text.mjs";
import { armourThroughout } from "../queue/armour.mjs";
import { choice, number } from "./fields.mjs";

/** @typedef {Record<string, any>} Stats */

/** Shown at once. Whatever else the rule set knows is a skill, and starts folded away. */
const MAIN = [
  ...["hp", "max_hp", "temp_hp", "surge_value", "ht", "pain_threshold", "male"],
  ...["ac", "fortitude", "reflex", "will", "speed", "initiative", "save", "minion"],
  ...["melee_attack", "other_attack", "damage"],
];

/**
 * @param {Protocol.Lexicon} rules
 * @param {string[]} names The stats to offer.
 * @param {Stats} fallback What applies where the GM types nothing.
 * @returns {import("./fields.mjs").Section[]}
 */
export function statsForm(rules, names, fallback) {
  /** @param {string} name */
  const field = (name) => statField(name, fallback[name]);
  const skills = names.filter((name) => !MAIN.includes(name) && name !== "dr");
  return [
    { fields: MAIN.filter((name) => names.includes(name)).map(field) },
    { title: t("Stats.Skills"), folded: true, fields: skills.map(field) },
    ...(names.includes("dr") ? armour(rules, fallback.dr) : []),
  ];
}

/**
 * @param {string} name
 * @param {unknown} fallback
 */
function statField(name, fallback) {
  const placeholder = fallback === undefined ? "" : word(String(fallback));
  const asBefore = { placeholder: placeholder && `(${placeholder})`, wide: false };
  if (["minion", "male"].includes(name))
    return choice(name, ["true", "false"], { ...asBefore, parse: JSON.parse });
  if (name === "pain_threshold") return choice(name, ["low", "normal", "high"], asBefore);
  return number(name, { placeholder, required: name === "ht" && !placeholder });
}

/**
 * @param {Protocol.Lexicon} rules
 * @param {unknown} worn
 */
function armour({ places }, worn) {
  /** @param {string} name */
  const field = (name) => {
    const placeholder = hasAdapter() && worn ? String(armourThroughout(worn, name) ?? t("Stats.Varies")) : "";
    return number(`dr.${name}`, { label: word(name), min: 0, placeholder });
  };
  const areas = new Set(places.flatMap(({ area }) => area ?? []));
  const parts = places.map(({ name }) => name).filter((name) => !areas.has(name));
  const replaces = worn ? t("Stats.ArmourReplaces", { armour: listed(worn) }) : t("Stats.ArmourHint");
  const hint = hasAdapter() ? t("Stats.ArmourOverSheet") : replaces;
  return [
    { title: t("Stats.Armour"), hint, fields: ["default", ...areas].map(field) },
    { title: t("Stats.ArmourByPart"), folded: true, fields: parts.map(field) },
  ];
}

/**
 * @param {any} dr A number, or numbers by place and then by damage type.
 * @returns {string}
 */
function listed(dr) {
  if (typeof dr !== "object") return String(dr);
  const worn = Object.entries(dr).filter(([, value]) => value);
  const said = worn.map(
    ([name, value]) => `${word(name)} ${value instanceof Object ? `(${listed(value)})` : value}`,
  );
  return said.join(", ").toLowerCase() || "0";
}
