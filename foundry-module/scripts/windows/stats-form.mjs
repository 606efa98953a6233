import { hasAdapter } from "../base/adapter.mjs";
import { t, word } from "../base/text.mjs";
import { placesOn } from "../bridge/views.mjs";
import { choice, inSections, listed, number, numbersByWord, text, words } from "./fields.mjs";

/** @typedef {Record<string, any>} Stats */

/**
 * @param {Protocol.Lexicon} rules
 * @param {string[]} fixed The stats to leave out.
 * @param {Stats} fallback What applies where the GM types nothing.
 * @param {string} [figure] Of the body, whose places take armour.
 * @returns {import("./fields.mjs").Section[]}
 */
export function statsForm(rules, fixed, fallback, figure) {
  const offered = rules.stat_form.filter(({ name = "" }) => !fixed.includes(name));
  const { plain = [], byPlace = [] } = Object.groupBy(offered, ({ kind }) =>
    kind === "by_place" ? "byPlace" : "plain",
  );
  return [
    ...inSections(plain, (field) => statField(field, fallback)),
    ...byPlace.flatMap((field) => armour(placesOn(figure), field, fallback)),
  ];
}

/**
 * @param {Protocol.Field} field
 * @param {Stats} fallback
 */
function statField({ name = "", label, kind, choices = [], required, blank }, fallback) {
  const placeholder = fallback[name] == null ? "" : word(listed(fallback[name]));
  const common = { label, placeholder, required: required && !placeholder };
  const asBefore = {
    ...common,
    placeholder: (placeholder || blank) && `(${placeholder || blank})`,
    wide: false,
  };
  if (kind === "flag") return choice(name, ["true", "false"], { ...asBefore, parse: JSON.parse });
  if (kind === "word") return choice(name, choices, asBefore);
  if (kind === "words") return words(name, { label, placeholder: placeholder || blank });
  if (kind === "by_word") return numbersByWord(name, { label, placeholder: placeholder || blank });
  if (kind === "text") return text(name, common);
  return number(name, { ...common, step: kind === "fraction" ? "any" : undefined });
}

/**
 * @param {Protocol.Place[]} places
 * @param {Protocol.Field} field
 * @param {Stats} fallback
 */
function armour(places, { name: stat = "", label }, fallback) {
  const worn = fallback[stat];
  /** @param {string} name */
  const field = (name) => {
    const placeholder = hasAdapter() && worn ? (fallback[`${stat}.${name}`] ?? t("Stats.Varies")) : "";
    return number(`${stat}.${name}`, { label: word(name), min: 0, placeholder });
  };
  const { areas = [], parts = [] } = Object.groupBy(places, ({ area }) => (area ? "parts" : "areas"));
  const replaces = worn
    ? t("Stats.ArmourReplaces", { armour: listed(withoutZeros(worn)) })
    : t("Stats.ArmourHint");
  const hint = hasAdapter() ? t("Stats.ArmourOverSheet") : replaces;
  return [
    { title: label, hint, fields: ["default", ...areas.map(({ name }) => name)].map(field) },
    { title: t("Stats.ArmourByPart"), folded: true, fields: parts.map(({ name }) => field(name)) },
  ];
}

/** @param {any} worn */
function withoutZeros(worn) {
  return worn instanceof Object ? Object.fromEntries(Object.entries(worn).filter(([, dr]) => dr)) : worn;
}
