/** Markers: the commands that begin an encounter, a round or a turn. Their ids come from the combat tracker. */

import { system } from "../base/adapter.mjs";
import { actorOf } from "../base/creatures.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { rowOf } from "./repeats.mjs";

/**
 * The commands that bring the ledger to this turn of a combat.
 * @param {Combat} combat
 * @param {number} round
 * @param {Combatant | null | undefined} combatant
 */
export function markers(combat, round, combatant) {
  const { name, navName } = combat.scene ?? canvas.scene ?? {};
  /** @type {WoundLedger.Command[]} */
  const found = [{ type: "begin", id: `begin.${combat.id}`, name, alias: navName || undefined }];
  if (round > 1) found.push({ type: "round", id: `round.${combat.id}.${round}`, round });
  if (combatant?.actor && actorOf(combatant.actor.uuid)) {
    const fields = { ...(combatant.hidden && { secret: true }), ...system().turnFields?.(combatant) };
    found.push({
      type: "turn",
      id: `turn.${combat.id}.${round}.${combatant.id}`,
      target: combatant.actor.uuid,
      ...fields,
    });
  }
  return found;
}

/**
 * Whether a command is one that the tracker could have given.
 * @param {WoundLedger.Command} command
 */
export function isTrackerMarker(command) {
  const [, combatId, round, combatantId] = String(command.id).split(".");
  const combat = game.combats.get(combatId);
  if (!combat || Number(round) > combat.round) return false;
  const expected = markers(combat, Number(round), combat.combatants.get(combatantId));
  return expected.some(
    ({ type, id, target }) => type === command.type && id === command.id && target === command.target,
  );
}

/**
 * Deleting a leftover combat must not end the encounter that has begun since.
 * @param {WoundLedger.Command} command
 */
export async function endsAnotherEncounter({ type, id }) {
  if (type !== "end" || !id.startsWith("end.")) return false;
  const [[newest], begun] = await Promise.all([
    ledger.history({ limit: 1 }),
    rowOf(id.replace("end", "begin")),
  ]);
  return newest.encounter !== begun?.number;
}
