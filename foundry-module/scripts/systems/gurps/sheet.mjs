/** What the ledger needs of a character sheet. The system keeps many of its numbers as text. */

import { read } from "../../base/compat.mjs";
import { overridesOf } from "../../queue/enrol.mjs";
import { missing } from "../missing-features.mjs";
import { inEnglish } from "./locations.mjs";

/** Only this flat key sets off the system's automatic Reeling. */
export const HIT_POINTS = "system.HP.value";

/** A trait's modifiers come before its description, which can run to pages. */
const LONGEST_NOTES = 1000;

/** @type {WoundLedger.Adapter["stats"]} */
export function stats(actor) {
  const found = {
    ht: positiveAt(actor, "system.attributes.HT.value"),
    max_hp: positiveAt(actor, "system.HP.max"),
    sheet: {
      body_plan: bodyPlan(actor),
      gender: String(read(actor, "system.traits.gender") ?? ""),
      st: Math.max(Number.parseInt(read(actor, "system.attributes.ST.value")) || 0, 0),
      traits: traitsIn(read(actor, "system.ads")),
      rows: Object.values(read(actor, "system.hitlocations") ?? {}).map(rowOf),
    },
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

/** @type {WoundLedger.Adapter["pools"]} */
export function pools(actor) {
  // The system's 1.0 line works this number out and does not store it, so a write would be lost.
  if ([actor, actor._source].some((data) => read(data, HIT_POINTS) === undefined)) missing("HitPoints");
  else if (positiveAt(actor, "system.HP.max")) return { hp: HIT_POINTS };
  return {};
}

/** @param {Actor} actor */
export function ceilings(actor) {
  return { hp: positiveAt(actor, "system.HP.max") };
}

/**
 * A sheet that names no body plan has the system's default.
 * @param {Actor} actor
 */
export function isHumanoid(actor) {
  return /^(humanoid.*)?$/i.test(bodyPlan(actor));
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
export function bodyPlan(actor) {
  return String(read(actor, "system.additionalresources.bodyplan") ?? "").trim();
}

/** @param {Record<string, any>} location */
function rowOf({ where, dr, split, roll, penalty }) {
  const name = String(where ?? "");
  // The system's importer calls a kind of damage that it does not know "undefined".
  const against = Object.entries(split ?? {})
    .map(([kind, value]) => [kind, Number.parseInt(value)])
    .filter(([kind, value]) => kind !== "undefined" && Number.isInteger(value));
  return {
    name,
    english: inEnglish(name),
    dr: String(dr ?? ""),
    against: Object.fromEntries(against),
    roll: String(roll ?? ""),
    penalty: String(penalty ?? ""),
  };
}

/**
 * The system's own search skips the traits in a folded container.
 * @param {Record<string, any> | undefined} list
 * @returns {{name: string, notes: string}[]}
 */
function traitsIn(list) {
  return Object.values(list ?? {}).flatMap(({ name, notes, contains, collapsed }) => [
    { name: String(name ?? ""), notes: String(notes ?? "").slice(0, LONGEST_NOTES) },
    ...traitsIn(contains),
    ...traitsIn(collapsed),
  ]);
}

/** @param {Actor} actor */
export function canEnrol(actor) {
  return "ht" in stats(actor) || "ht" in overridesOf(actor);
}
