/** The GM's typed armour, laid over a sheet's. Each is a number, or numbers by place. */

import { ledger } from "../bridge/ledger.mjs";

/**
 * What is typed covers its whole place, even the parts for which the sheet has a number of its own.
 * Everywhere else the sheet's armour stays.
 * @param {any} worn
 * @param {any} typed
 */
export function layered(worn, typed) {
  if (!worn || !(typed instanceof Object)) return typed;
  const entries = Object.entries(worn instanceof Object ? worn : { default: worn });
  const kept = Object.fromEntries(entries.filter(([place]) => armourAt(typed, place) === undefined));
  // The sheet's "hand" would count before a typed "left_arm", so the left hand has to be named.
  const sided = (ledger.rules?.places ?? [])
    .filter(({ name }) => onEitherSide(name) in kept && armourAt(typed, name) !== undefined)
    .map(({ name }) => [name, armourAt(typed, name)]);
  return { ...kept, ...Object.fromEntries(sided), ...typed };
}

/**
 * The one number that holds all over a place, if there is one.
 * @param {any} armour
 * @param {string} place
 */
export function armourThroughout(armour, place) {
  const parts = (ledger.rules?.places ?? []).filter(({ area }) => area).map(({ name }) => name);
  const struck = parts.filter((name) => !parts.includes(`left_${name}`) && armourAt({ [place]: true }, name));
  const [first, ...rest] = struck.map((name) => armourAt(armour, name) ?? 0);
  return typeof first === "number" && rest.every((other) => other === first) ? first : undefined;
}

/**
 * The entry that covers a place: its own, or that of the nearest place that it is part of.
 * @param {any} armour
 * @param {string} place
 */
function armourAt(armour, place) {
  if (!(armour instanceof Object)) return armour;
  const area = ledger.rules?.places.find(({ name }) => name === place)?.area ?? place;
  const covering = [place, onEitherSide(place), area, onEitherSide(area), "default"];
  return covering.map((name) => armour[name]).find((value) => value !== undefined);
}

/** @param {string} place */
function onEitherSide(place) {
  return place.replace(/^(left|right)_/, "");
}
