import { ID } from "./flags.mjs";

/**
 * A string from the files in lang/. The result is text: escape it before it meets markup.
 * @param {string} key
 * @param {Record<string, string | number>} [data]
 */
export function t(key, data) {
  const path = `WOUNDLEDGER.${key}`;
  return data
    ? game.i18n.format(path, /** @type {Record<string, string>} */ (data))
    : game.i18n.localize(path);
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text Notifications take markup, and this may quote a name.
 */
export function notify(level, text) {
  ui.notifications[level](foundry.utils.escapeHTML(text));
}

/** @param {string} name A name in the rules, such as "right_leg". */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name */
export function template(name) {
  return `modules/${ID}/templates/${name}.hbs`;
}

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

/**
 * The time alone for today, and the day too for anything older.
 * @param {string} moment
 */
export function when(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(game.i18n.lang, { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}
