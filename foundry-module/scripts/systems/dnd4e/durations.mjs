/**
 * On v13 an effect that lasts until someone's turn stores that creature's initiative, and ends when the
 * tracker reaches the number. So the stored number must move whenever we move the creature.
 */

import { isV13, read } from "../../base/compat.mjs";

const TIMING = "flags.dnd4e.effectData";

/** @type {NonNullable<WoundLedger.Adapter["followInitiative"]>} */
export async function moveDurations(combat, moves) {
  if (!isV13()) return;
  for (const actor of new Set(combat.turns.flatMap(({ actor }) => actor ?? []))) {
    const updates = actor.effects.contents.flatMap((effect) => {
      const stored = read(effect, `${TIMING}.durationTurnInit`);
      const move = moves.find(
        ({ combatant }) => combatant.initiative === stored && isTimedBy(effect, combatant),
      );
      return move ? { _id: effect.id, [`${TIMING}.durationTurnInit`]: move.initiative } : [];
    });
    if (updates.length) await actor.updateEmbeddedDocuments("ActiveEffect", updates);
  }
}

/**
 * Two creatures may share a number. An effect that names neither is timed by the number alone.
 * @param {ActiveEffect} effect
 * @param {Combatant} combatant
 */
function isTimedBy(effect, { actor, tokenId }) {
  const kind = String(read(effect, `${TIMING}.durationType`));
  if (kind.endsWith("TargetTurn")) return effect.parent === actor;
  if (!kind.endsWith("UserTurn") || !effect.origin) return true;
  return effect.origin.includes(effect.origin.includes("Token.") ? `Token.${tokenId}` : `Actor.${actor?.id}`);
}
