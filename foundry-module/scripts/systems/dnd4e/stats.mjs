import { read } from "../../base/compat.mjs";
import { flagsOf } from "../../base/flags.mjs";
import { missing } from "../missing-features.mjs";
import { saveBonus } from "./bonuses.mjs";
import { FIELDS } from "./fields.mjs";
import { powerBonuses } from "./powers.mjs";

const unreadable = () => void missing("Stats");

/** @type {WoundLedger.Adapter["stats"]} */
export async function stats(actor) {
  const found = {
    ...(await lastingTotals(actor).catch(unreadable)),
    // No wound lowers the rest, and they must agree with what the sheet does right now.
    max_hp: maxHitPoints(actor),
    surge_value: numberAt(actor, "system.details.surgeValue"),
    save: await saveBonus(actor).catch(unreadable),
    minion: read(actor, "system.details.role.secondary") === "minion",
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

/**
 * A creature's totals without passing effects, which caps follow: a slowed hero still has half of speed 6
 * to lose.
 * @param {Actor} actor
 * @returns {Promise<Record<string, number | undefined>>}
 */
export async function lastingTotals(actor, { wounded = false } = {}) {
  const kept = actor.effects.filter((effect) => (flagsOf(effect).placed ? wounded : isLasting(effect)));
  const effects = kept.map((effect) => effect.toObject());
  const copy = /** @type {Actor} */ (actor.clone(/** @type {any} */ ({ effects }), { keepId: true }));
  const totals = Object.entries(FIELDS).map(([stat, { total }]) => [stat, numberAt(copy, total)]);
  if (totals.every(([, value]) => value === undefined)) unreadable();
  return { ...Object.fromEntries(totals), ...(await powerBonuses(copy).catch(unreadable)) };
}

/** @param {Actor} actor A hazard may be marked as having none, and keeps a number all the same. */
export function maxHitPoints(actor) {
  const hasNone = read(actor, "system.attributes.hp.none");
  return (!hasNone && numberAt(actor, "system.attributes.hp.max")) || undefined;
}

/**
 * @param {Actor} actor
 * @param {string} path
 */
export function numberAt(actor, path) {
  const value = Number.parseInt(String(read(actor, path)));
  return Number.isNaN(value) ? undefined : value;
}

/** @param {ActiveEffect} effect */
function isLasting(effect) {
  return !effect.isTemporary && effect.statuses.size === 0;
}
