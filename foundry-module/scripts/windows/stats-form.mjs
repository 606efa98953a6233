import { hasAdapter } from "../base/adapter.mjs";
import { t, word } from "../base/text.mjs";
import { choice, inSections, number, text } from "./fields.mjs";

/** @typedef {Record<string, any>} Stats */

/**
 * @param {Protocol.Lexicon} rules
 * @param {string[]} fixed The stats to leave out.
 * @param {Stats} fallback What applies where the GM types nothing.
 * @returns {import("./fields.mjs").Section[]}
 */
export function statsForm(rules, fixed, fallback) {
  const offered = rules.stat_form.filter(({ name = "" }) => !fixed.includes(name));
  const { plain = [], byPlace = [] } = Object.groupBy(offered, ({ kind }) =>
    kind === "by_place" ? "byPlace" : "plain",
  );
  return [
    ...inSections(plain, (field) => statField(field, fallback)),
    ...byPlace.flatMap((field) => armour(rules, field, fallback)),
  ];
}

/**
 * @param {Protocol.Field} field
 * @param {Stats} fallback
 */
function statField({ name = "", label, kind, choices = [], required }, fallback) {
  const placeholder = fallback[name] === undefined ? "" : word(String(fallback[name]));
  const common = { label, placeholder, required: required && !placeholder };
  const asBefore = { ...common, placeholder: placeholder && `(${placeholder})`, wide: false };
  if (kind === "flag") return choice(name, ["true", "false"], { ...asBefore, parse: JSON.parse });
  if (kind === "word") return choice(name, choices, asBefore);
  if (kind === "text") return text(name, common);
  return number(name, { ...common, step: kind === "fraction" ? "any" : undefined });
}

/**
 * @param {Protocol.Lexicon} rules
 * @param {Protocol.Field} field
 * @param {Stats} fallback
 */
function armour({ places }, { name: stat = "", label }, fallback) {
  const worn = fallback[stat];
  /** @param {string} name */
  const field = (name) => {
    const placeholder = hasAdapter() && worn ? (fallback[`${stat}.${name}`] ?? t("Stats.Varies")) : "";
    return number(`${stat}.${name}`, { label: word(name), min: 0, placeholder });
  };
  const areas = new Set(places.flatMap(({ area }) => area ?? []));
  const parts = places.map(({ name }) => name).filter((name) => !areas.has(name));
  const replaces = worn ? t("Stats.ArmourReplaces", { armour: listed(worn) }) : t("Stats.ArmourHint");
  const hint = hasAdapter() ? t("Stats.ArmourOverSheet") : replaces;
  return [
    { title: label, hint, fields: ["default", ...areas].map(field) },
    { title: t("Stats.ArmourByPart"), folded: true, fields: parts.map(field) },
  ];
}

/**
 * @param {any} armour A number, or numbers by place and then by damage type.
 * @returns {string}
 */
function listed(armour) {
  if (typeof armour !== "object") return String(armour);
  const worn = Object.entries(armour).filter(([, value]) => value);
  const said = worn.map(
    ([name, value]) => `${word(name)} ${value instanceof Object ? `(${listed(value)})` : value}`,
  );
  return said.join(", ").toLowerCase() || "0";
}
