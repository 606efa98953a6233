/** A sheet can shut a penalty out: by a speed typed as a plain number, or by a fixed or lowest value. */

import { digest } from "../../base/commands.mjs";
import { flagsOf } from "../../base/flags.mjs";
import { spoken, t } from "../../base/text.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { effects } from "./effects.mjs";
import { lastingTotals } from "./stats.mjs";

/** @type {Map<string, string[]>} By actor, the stats that the GM has been told of. */
const told = new Map();

/** On the writer: look again whenever our effect or the sheet has changed. */
export function watchIgnoredPenalties() {
  for (const hook of /** @type {const} */ (["createActiveEffect", "updateActiveEffect"]))
    Hooks.on(hook, (/** @type {ActiveEffect} */ effect) => {
      if (flagsOf(effect).placed && effect.parent instanceof Actor) warnOfIgnored(effect.parent);
    });
  Hooks.on("updateActor", (actor, changes, options) => {
    if ("system" in changes && !("woundLedger" in options)) warnOfIgnored(actor);
  });
}

/**
 * The stats that our effect, as it lies on the actor, does not move by their modifier.
 * @param {Actor} actor
 * @param {Record<string, number>} modifiers
 */
export async function statsThatIgnore(actor, modifiers) {
  const [normal, wounded] = await Promise.all([
    lastingTotals(actor),
    lastingTotals(actor, { wounded: true }),
  ]);
  return Object.keys(modifiers).filter(
    (stat) => normal[stat] !== undefined && wounded[stat] !== normal[stat] + modifiers[stat],
  );
}

/** @param {Actor} actor */
async function warnOfIgnored(actor) {
  const state = ledger.combatants[actor.uuid];
  if (!ledger.writes || !state || !("modifiers" in state) || foundry.utils.isEmpty(state.modifiers)) return;
  // While the effect is behind the ledger, the write that brings it up to date is still to come.
  if (!isUpToDate(actor, state)) return;
  const ignored = await statsThatIgnore(actor, state.modifiers);
  const fresh = ignored.filter((stat) => !told.get(actor.uuid)?.includes(stat));
  told.set(actor.uuid, ignored);
  for (const stat of fresh) {
    const words = { name: state.name, stat: spoken(stat), modifier: state.modifiers[stat] };
    const text = t(stat === "speed" ? "Unfelt.Speed" : "Unfelt.Stat", words);
    ui.notifications.warn(foundry.utils.escapeHTML(text), { permanent: true });
  }
}

/**
 * @param {Actor} actor
 * @param {WoundLedger.State} state
 */
function isUpToDate(actor, state) {
  const wanted = effects(state, actor).map((placement) => digest(placement));
  return actor.effects.some((effect) => wanted.includes(flagsOf(effect).placed?.digest ?? ""));
}
