/** An aim is an entry in the system's modifier bucket: ours, or one of the system's own hit locations. */
/* global GURPS */

import { read } from "../../base/compat.mjs";
import { t, word } from "../../base/text.mjs";
import { everyPlace, placeNamed } from "./lexicon.mjs";
import { inEnglish, placeMeant } from "./locations.mjs";

export function hasBucket() {
  const stack = read(globalThis, "GURPS.ModifierBucket.modifierStack");
  return Boolean(stack) && ["add", "removeIndex", "modifierList"].every((member) => member in stack);
}

/** The place in this user's bucket, if any. */
export function currentAim() {
  return placeNamed(aimAmong(GURPS.ModifierBucket.modifierStack.modifierList) ?? "");
}

/**
 * Replace the aim in this user's bucket, and leave the other modifiers there.
 * @param {Protocol.Place} [place] None to aim nowhere.
 */
export function setAim(place) {
  const stack = GURPS.ModifierBucket.modifierStack;
  const earlier = stack.modifierList.flatMap((modifier, index) => (aimAmong([modifier]) ? index : []));
  for (const index of earlier.reverse()) stack.removeIndex(index);
  if (place) stack.add(String(place.aim_penalty ?? 0), describe(place.name), true);
  GURPS.ModifierBucket.refresh();
}

/**
 * What the last aim among these modifiers names: a place of the tables, or else, in the system's words,
 * a location that the tables lack.
 * @param {{desc: string}[]} modifiers
 */
export function aimAmong(modifiers) {
  return modifiers.map(({ desc }) => ourAim(desc) ?? systemAim(desc)).findLast(Boolean);
}

/** @param {string} aim */
export function describe(aim) {
  return t("Gurps.Aim.Modifier", { place: (placeNamed(aim) ? word(aim) : aim).toLowerCase() });
}

/** @param {string} description */
function ourAim(description) {
  return everyPlace().find(({ name }) => describe(name) === description)?.name;
}

/** @param {string} description Such as "to hit Skull", or "to hit Eye [imp or pi (any) only]". */
function systemAim(description) {
  const prefix = ["to hit", game.i18n.localize("GURPS.modifierToHit")].find((each) =>
    description.toLowerCase().startsWith(`${each.toLowerCase()} `),
  );
  if (!prefix) return undefined;
  const [location] = description
    .slice(prefix.length)
    .split("[")
    .map((part) => part.trim());
  return placeMeant(location) ?? (inEnglish(location) ? location : undefined);
}
