/** The forms of the entries that set a fight up: a first enrolment, and the beginning of an encounter. */

import { digest } from "../base/commands.mjs";
import { isActorUuid } from "../base/creatures.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { choice, text } from "./fields.mjs";
import { statsForm } from "./stats-form.mjs";

/** @typedef {Record<string, any>} Stats */

/** @param {Protocol.Row} row */
export function isSetup({ type, undoable }) {
  return type === "begin" || (type === "enroll" && !undoable);
}

/** @param {Protocol.Row} row */
export function setupForm(row) {
  const { type, command } = row;
  if (!isSetup(row) || !ledger.rules) return null;
  const names = ["name", "alias"].map((name) => text(name, { wide: true }));
  if (type === "begin") return { sections: [{ fields: names }], values: command };

  const stats = statsForm(ledger.rules, [], {}, ledger.combatants[command.combatant]?.figure).map(
    (section) => ({
      ...section,
      fields: section.fields.map((field) => ({ ...field, name: `stats.${field.name}` })),
    }),
  );
  const side = choice("side", ["party", "foe"], { required: true });
  const hint = isActorUuid(command.combatant) ? t("Form.EnrolmentHint") : undefined;
  return {
    // They would only repeat the fields, unless they tell how a sheet was read.
    ...(!command.stats?.sheet && { steps: "" }),
    sections: [{ fields: [...names, side], hint }, ...stats],
    values: { ...command, side: command.side ?? "party", stats: statsOf(row) },
  };
}

/**
 * An amendment replaces the stats whole, and the form does not show them all.
 * @param {Protocol.Row} enrolment
 * @param {Stats} changes
 */
export function amendedStats(enrolment, changes) {
  const stats = statsOf(enrolment);
  for (const [name, value] of Object.entries(changes))
    stats[name] = isByPlace(name) ? withoutNulls({ ...stats[name], ...value }) : value;
  // By its version, a sheet would seem to be in force still, and would not be read again.
  if (stats.sheet) stats.sheet = { ...stats.sheet, version: digest(stats) };
  return withoutNulls(stats);
}

/**
 * @param {Protocol.Row} enrolment
 * @returns {Stats} With one number for all places spelled out, as the form has it.
 */
function statsOf({ command }) {
  const entries = Object.entries(command.stats ?? {}).map(([name, value]) => [
    name,
    isByPlace(name) && typeof value === "number" ? { default: value } : value,
  ]);
  return Object.fromEntries(entries);
}

/** @param {string} stat */
function isByPlace(stat) {
  return ledger.rules?.stat_form.some(({ name, kind }) => name === stat && kind === "by_place");
}

/** @param {Stats} stats */
function withoutNulls(stats) {
  return Object.fromEntries(Object.entries(stats).filter(([, value]) => value !== null));
}
