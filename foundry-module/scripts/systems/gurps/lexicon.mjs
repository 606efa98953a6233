/** Players' tabs never reach the bridge, so the writer copies what they need of the tables to a setting. */

import { ID } from "../../common.mjs";
import { ledger } from "../../link/ledger.mjs";

export function registerLexicon() {
  const empty = { places: [], damage_types: [] };
  game.settings.register(ID, "lexicon", { scope: "world", config: false, type: Object, default: empty });
}

export function shareLexicon() {
  Hooks.on("woundLedger.status", () => {
    const isShared = foundry.utils.objectsEqual(lexicon(), game.settings.get(ID, "lexicon"));
    if (ledger.writes && !isShared) game.settings.set(ID, "lexicon", lexicon());
  });
}

/**
 * The places to aim at and the types of damage under the tables in force. Both are empty until the
 * world has been paired.
 * @returns {WoundLedger.SharedLexicon}
 */
export function lexicon() {
  if (!ledger.ready || !ledger.rules) return game.settings.get(ID, "lexicon");
  return { places: ledger.rules.places, damage_types: ledger.rules.damage_types ?? [] };
}

/** @param {string} name */
export function placeNamed(name) {
  return lexicon().places.find((place) => place.name === name);
}
