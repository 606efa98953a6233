/** The system's hit locations, and the places of the tables that each one stands for. */

import { lexicon, placeNamed } from "./lexicon.mjs";

/**
 * Armour there covers all the places listed, and any part of them that no other location lists.
 * A blow aimed there goes to the first.
 * @type {Record<string, string[]>}
 */
const PLACES = {
  Skull: ["cranium"],
  Eye: ["eye"],
  Eyes: ["eye"],
  Face: ["head"],
  Neck: ["neck"],
  Torso: ["torso", "abdomen", "default"],
  Vitals: ["lung", "heart"],
  Groin: ["genitals"],
  "Left Arm": ["left_arm"],
  "Right Arm": ["right_arm"],
  Hand: ["hand", "fingers"],
  "Left Leg": ["left_leg"],
  "Right Leg": ["right_leg"],
  Foot: ["foot", "toes"],
};

/** A sheet counts the bone itself in the skull's DR. The ledger is told only of the armour. */
const BONE_IN_SHEET = 2;

/**
 * A sheet's DR by place, each a number or a map by damage type.
 * @param {WoundLedger.GurpsLocation[]} locations
 */
export function armourOf(locations) {
  const covered = locations.flatMap((location) =>
    placesOf(location.where)
      .filter((place) => place === "default" || placeNamed(place))
      .map((place) => [place, armourAt(location, place === "cranium" ? BONE_IN_SHEET : 0)]),
  );
  // Of a location that a sheet repeats, the system uses the first.
  return Object.fromEntries(covered.reverse());
}

/**
 * The place meant by a location in a damage formula, such as "Neck" or "left elbow".
 * @param {string} text
 */
export function placeMeant(text) {
  const names = [...placesOf(text), text.trim().toLowerCase().replaceAll(" ", "_")];
  return names.find(placeNamed);
}

/**
 * How a sheet may spell a name of the system's, in lower case: in English or in the user's language.
 * @param {string} english
 * @param {string} key The system's string.
 */
export function spellings(english, key) {
  const path = `GURPS.${key}`;
  return [english, game.i18n.has(path) ? game.i18n.localize(path) : english].map((s) => s.toLowerCase());
}

/** @param {string} where The system marks a repeated name with a star. */
function placesOf(where) {
  const written = where.replaceAll("*", "").trim().toLowerCase();
  const name = Object.keys(PLACES).find((each) => spellings(each, `hitLocation${each}`).includes(written));
  return name ? PLACES[name] : [];
}

/**
 * @param {WoundLedger.GurpsLocation} location
 * @param {number} bone
 */
function armourAt(location, bone) {
  /** @param {string} [type] */
  const against = (type) => Math.max(0, Math.trunc(Number(location.getDR(type)) || 0) - bone);
  const split = lexicon().damage_types.filter((type) => against(type) !== against());
  if (!split.length) return against();
  return Object.fromEntries([["default", against()], ...split.map((type) => [type, against(type)])]);
}
