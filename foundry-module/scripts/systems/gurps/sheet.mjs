/** What the ledger needs of a character sheet. The system keeps many of its numbers as text. */

import { missing } from "../notices.mjs";
import { armourOf, spellings } from "./locations.mjs";

/** Only this flat key sets off the system's automatic Reeling. */
export const HIT_POINTS = "system.HP.value";

const NOT_MALE = /^\s*(f|female|woman|girl|feminine|none|neuter|sexless)\s*$/i;

/** @type {WoundLedger.Adapter["stats"]} */
export function stats(actor) {
  const locations = /** @type {WoundLedger.GurpsLocation[] | undefined} */ (
    read(actor, "hitLocationsWithDR")
  );
  const found = {
    ht: positiveAt(actor, "system.attributes.HT.value"),
    max_hp: positiveAt(actor, "system.HP.max"),
    dr: locations && armourOf(locations),
    pain_threshold: painThreshold(actor),
    male: !NOT_MALE.test(String(read(actor, "system.traits.gender") ?? "")),
  };
  if (!locations) missing("Armour");
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

/** @type {WoundLedger.Adapter["pools"]} */
export function pools(actor) {
  // The system's 1.0 line works this number out and does not store it, so a write would be lost.
  if ([actor, actor._source].some((data) => read(data, HIT_POINTS) === undefined)) missing("HitPoints");
  else if (positiveAt(actor, "system.HP.max")) return { hp: HIT_POINTS };
  return {};
}

/**
 * The system has no healing but an edit of the sheet, so a rise counts as healing and mends wounds.
 * The ledger heals only to the maximum: any more is a plain difference, as a loss is.
 * @type {NonNullable<WoundLedger.Adapter["explain"]>}
 */
export function explain(actor, { hp: was = 0 }, { hp: is = 0 }) {
  const healed = Math.max(0, Math.min(is, positiveAt(actor, "system.HP.max") ?? is) - was);
  return Object.entries({ hp: healed, shift: is - was - healed })
    .filter(([, amount]) => amount)
    .map(([field, amount]) => ({ type: "adjust", [field]: amount, observed: { hp: amount } }));
}

/**
 * A sheet that names no body plan has the system's default.
 * @param {Actor} actor
 */
export function isHumanoid(actor) {
  return /^(humanoid.*)?$/i.test(String(read(actor, "system.additionalresources.bodyplan") ?? "").trim());
}

/**
 * @param {object} holder
 * @param {string} path
 * @returns {any} Undefined if this version of the system has no such field.
 */
export function read(holder, path) {
  return foundry.utils.getProperty(holder, path);
}

/**
 * @param {Actor} actor
 * @param {string} path
 */
function positiveAt(actor, path) {
  const value = Number.parseInt(read(actor, path));
  return value > 0 ? value : undefined;
}

/** @param {Actor} actor */
function painThreshold(actor) {
  const traits = traitNames(read(actor, "system.ads"));
  const has = (/** @type {string} */ level) =>
    spellings(`${level} pain threshold`, `${level}PainThreshold`).some((name) =>
      traits.some((trait) => trait.startsWith(name)),
    );
  return ["high", "low"].find(has) ?? "normal";
}

/**
 * The system's own search skips the traits in a folded container.
 * @param {Record<string, any> | undefined} list
 * @returns {string[]}
 */
function traitNames(list) {
  return Object.values(list ?? {}).flatMap(({ name, contains, collapsed }) => [
    String(name).trim().toLowerCase(),
    ...traitNames(contains),
    ...traitNames(collapsed),
  ]);
}
