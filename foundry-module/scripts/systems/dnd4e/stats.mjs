import { flagsOf } from "../../common.mjs";
import { changesOf } from "../../compat.mjs";
import { missing } from "../notices.mjs";
import { FIELDS } from "./fields.mjs";
import { powerBonuses } from "./powers.mjs";

/** @type {WoundLedger.Adapter["stats"]} */
export async function stats(actor) {
  const found = {
    ...(await normalTotals(actor).catch(() => void missing("Stats"))),
    // No wound lowers the rest, and they must agree with what the sheet does right now.
    max_hp: numberAt(actor, "system.attributes.hp.max") || undefined,
    surge_value: numberAt(actor, "system.details.surgeValue"),
    save: (numberAt(actor, "system.details.saves.value") ?? 0) + bonusToEverySave(actor),
    minion: foundry.utils.getProperty(actor, "system.details.role.secondary") === "minion",
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

/**
 * Caps follow a creature's normal self: a slowed hero still has half of speed 6 to lose.
 * @param {Actor} actor
 */
async function normalTotals(actor) {
  const effects = actor.effects.filter(isLasting).map((effect) => effect.toObject());
  const normal = /** @type {Actor} */ (actor.clone(/** @type {any} */ ({ effects }), { keepId: true }));
  const totals = Object.entries(FIELDS).map(([stat, { total }]) => [stat, numberAt(normal, total)]);
  if (totals.every(([, value]) => value === undefined)) missing("Stats");
  return {
    ...Object.fromEntries(totals),
    ...(await powerBonuses(normal).catch(() => void missing("Stats"))),
  };
}

/**
 * @param {Actor} actor
 * @param {string} path
 */
export function numberAt(actor, path) {
  const value = Number.parseInt(String(foundry.utils.getProperty(actor, path)));
  return Number.isNaN(value) ? undefined : value;
}

/** @param {ActiveEffect} effect */
function isLasting(effect) {
  return !flagsOf(effect).placed && !effect.isTemporary && effect.statuses.size === 0;
}

/**
 * The system adds these when it rolls a save, and leaves them out of the sheet's total.
 * @param {Actor} actor
 */
function bonusToEverySave(actor) {
  return actor.appliedEffects
    .flatMap(changesOf)
    .filter(({ key }) => key.startsWith("effect.save.global."))
    .reduce((sum, { value }) => sum + (Number(value) || 0), 0);
}
