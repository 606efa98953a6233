/** The dead show as dead on their tokens, and those who come back do not. */

import { hasAdapter } from "../base/adapter.mjs";
import { flagsOf, ID, ours } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { queuedOn } from "../queue/queue.mjs";

/** @param {ActiveEffect} effect */
export function marksDeath(effect) {
  return effect.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
}

/**
 * Our own mark, for a creature that nobody else has marked.
 * @param {WoundLedger.State} state
 * @param {Actor} actor
 * @returns {WoundLedger.Placement[]}
 */
export function deathMark({ vitality }, actor) {
  const status = CONFIG.specialStatusEffects.DEFEATED;
  if (vitality !== "dead" || !hasAdapter() || marksByOthers(actor).length) return [];
  const isKnown = CONFIG.statusEffects.some(({ id }) => id === status);
  return [{ key: "dead", name: t("Dead"), ...(isKnown && { status }), overlay: true, treat: [] }];
}

/**
 * Take off the marks of others when a creature comes back. One that the ledger never had for dead was
 * marked where we could not see it, and keeps them. So a flag notes who was dead.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileDeath(actor) {
  const state = ledger.combatants[actor.uuid];
  const isDead = state?.vitality === "dead";
  const wasDead = flagsOf(actor).dead === actor.uuid;
  if (!state || !hasAdapter() || isDead === wasDead || queuedOn(actor).length) return false;
  if (!isDead) {
    const marks = marksByOthers(actor).map(({ id }) => String(id));
    if (marks.length) await actor.deleteEmbeddedDocuments("ActiveEffect", marks, ours());
    for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents))
      if (combatant.defeated && combatant.actor === actor)
        await combatant.update({ defeated: false }, ours());
  }
  await actor.update({ flags: { [ID]: { dead: isDead ? actor.uuid : "" } } }, ours());
  return true;
}

/** @param {Actor} actor */
function marksByOthers(actor) {
  return actor.effects.filter((effect) => marksDeath(effect) && !flagsOf(effect).placed);
}
