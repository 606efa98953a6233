/** The system's names for its hit locations, which may be in the user's language. */

import { read } from "../../base/compat.mjs";
import { lexicon, placeNamed } from "./lexicon.mjs";

const KEY = "hitLocation";

/**
 * The place meant by a location in a damage formula, such as "Neck" or "left elbow". After a comma the
 * system narrows a location ("Vitals, Heart") or says how it is reached ("Skull, from behind").
 * @param {string} text
 */
export function placeMeant(text) {
  const written = text.split(",").reverse();
  return written
    .flatMap((part) => [inEnglish(part), plain(part)])
    .map((name) => name.toLowerCase().replaceAll(" ", "_"))
    .map((name) =>
      name.replace(/^(left_|right_)?(.*)/, (_, side = "", bare) => side + (lexicon().aliases[bare] ?? bare)),
    )
    .find(placeNamed);
}

/**
 * Empty if it is none of the system's locations.
 * @param {string} written
 */
export function inEnglish(written) {
  const strings = Object.entries(read(game.i18n.translations, "GURPS") ?? {});
  const found = strings.find(([key, name]) => key.startsWith(KEY) && plain(String(name)) === plain(written));
  return found?.[0].slice(KEY.length) ?? "";
}

/** @param {string} name The system marks a repeated name with a star. */
function plain(name) {
  return name.replaceAll("*", "").trim().toLowerCase();
}
