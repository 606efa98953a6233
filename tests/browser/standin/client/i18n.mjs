/** `game.i18n`. Foundry shows a missing string's key; here it is an error. */
import { isInstalled } from "../common/setup.mjs";
import { refuse, strict } from "../common/strict.mjs";
import { expandObject, getProperty, mergeObject } from "../common/utils.mjs";

const LOOKS_LIKE_A_KEY = /^[A-Z][A-Za-z0-9_]+(\.[\w+-]+)+$/;

const translations = {
  Cancel: "Cancel",
  Close: "Close",
  Confirm: "Confirm",
  No: "No",
  Yes: "Yes",
};

export function addTranslations(strings) {
  mergeObject(translations, expandObject(strings));
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations,

  has: (key) => typeof getProperty(translations, String(key)) === "string",

  /** Foundry passes titles and labels through here, so plain text comes back as it is. */
  localize(key) {
    if (i18n.has(key)) return getProperty(translations, key);
    if (LOOKS_LIKE_A_KEY.test(key) && !(isInstalled && !key.startsWith("WOUNDLEDGER.")))
      refuse(`there is no string "${key}"`);
    return key;
  },

  format(key, data = {}) {
    const fill = (_, name) => (data[name] === undefined ? refuse(`"${key}" needs {${name}}`) : data[name]);
    return i18n.localize(key).replace(/{([^}]+)}/g, fill);
  },

  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat("en", { style, type }),
});
