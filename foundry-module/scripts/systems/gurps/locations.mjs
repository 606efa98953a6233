/** The system's hit locations, and the places of the tables that each one stands for. */

import { lexicon, placeNamed } from "./lexicon.mjs";

/**
 * Armour there covers the places listed, unless a later location lists them or a part of them.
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
  Abdomen: ["abdomen"],
  Vitals: ["lung", "heart"],
  Groin: ["genitals"],
  Arm: ["arm"],
  "Left Arm": ["left_arm"],
  "Right Arm": ["right_arm"],
  Hand: ["hand", "fingers"],
  "Left Hand": ["left_hand", "left_fingers"],
  "Right Hand": ["right_hand", "right_fingers"],
  Leg: ["leg"],
  "Left Leg": ["left_leg"],
  "Right Leg": ["right_leg"],
  Foot: ["foot", "toes"],
  "Left Foot": ["left_foot", "left_toes"],
  "Right Foot": ["right_foot", "right_toes"],
};

/** A sheet counts the bone itself in the skull's DR. The ledger is told only of the armour. */
const BONE_IN_SHEET = 2;

/**
 * A sheet's DR by place, each a number or a map by damage type.
 * @param {WoundLedger.GurpsLocation[]} locations
 */
export function armourOf(locations) {
  const covered = Object.entries(PLACES).flatMap(([name, places]) => {
    const location = locations.find(({ where }) => isCalled(where, name));
    const armour = location && armourAt(location, name === "Skull" ? BONE_IN_SHEET : 0);
    const known = places.filter((place) => place === "default" || placeNamed(place));
    return location ? known.map((place) => [place, armour]) : [];
  });
  return Object.fromEntries(covered);
}

/**
 * The place meant by a location in a damage formula, such as "Neck" or "left elbow". After a comma the
 * system narrows a location ("Vitals, Heart") or says how it is reached ("Skull, from behind").
 * @param {string} text
 */
export function placeMeant(text) {
  /** @param {string} part */
  const candidates = (part) => [
    ...Object.entries(PLACES).flatMap(([name, listed]) => (isCalled(part, name) ? listed : [])),
    part.trim().toLowerCase().replaceAll(" ", "_"),
  ];
  return text.split(",").reverse().flatMap(candidates).find(placeNamed);
}

/** @param {string} text */
export function isSystemLocation(text) {
  const strings = Object.entries(foundry.utils.getProperty(game.i18n.translations, "GURPS") ?? {});
  return strings.some(([key, name]) => key.startsWith("hitLocation") && name === text);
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

/**
 * @param {string} written The system marks a repeated name with a star.
 * @param {string} name
 */
function isCalled(written, name) {
  return spellings(name, `hitLocation${name}`).includes(written.replaceAll("*", "").trim().toLowerCase());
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
