import { ID } from "../../base/flags.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { allPlaces } from "../../bridge/views.mjs";

/** Where the first release kept it. It serves such a world until its GM next connects. */
export function registerLexicon() {
  const empty = { places: [], damage_types: [], aliases: {} };
  game.settings.register(ID, "lexicon", { scope: "world", config: false, type: Object, default: empty });
}

/**
 * The places to aim at and the types of damage under the tables in force. Both are empty until the
 * world has been paired.
 * @returns {WoundLedger.SharedLexicon}
 */
export function lexicon() {
  return { damage_types: [], aliases: {}, ...(ledger.rules ?? game.settings.get(ID, "lexicon")) };
}

/** @param {string} name */
export function placeNamed(name) {
  return everyPlace().find((place) => place.name === name);
}

export function everyPlace() {
  return ledger.rules ? allPlaces() : lexicon().places;
}

/** The tables of the first release know only living humans. */
export function knowsCreatures() {
  return Boolean(ledger.rules?.tables.creatures);
}
