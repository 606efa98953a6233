import { spoken, t } from "../common.mjs";
import { ledger } from "../link/ledger.mjs";

/**
 * A name from the ledger as a label. The GM's own tables may hold names that no language file knows.
 * @param {string} name
 */
export function word(name) {
  return game.i18n.has(`WOUNDLEDGER.Words.${name}`) ? t(`Words.${name}`) : sentence(spoken(name));
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Actor} actor */
export function nameOf(actor) {
  return actor.token?.name ?? actor.name;
}

/**
 * For the GM: what the ledger calls a creature, which tells namesakes apart.
 * @param {Actor} actor
 */
export function labelOf(actor) {
  return ledger.combatants[actor.uuid]?.label ?? nameOf(actor);
}

/**
 * The time alone for today, and the day too for anything older.
 * @param {string} moment
 */
export function when(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(game.i18n.lang, { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}
