/** Markers: the commands that begin an encounter, a round or a turn. Their ids come from the combat tracker. */

import { system } from "../base/adapter.mjs";
import { actorOf } from "../base/creatures.mjs";
import { currentEncounter } from "../bridge/history.mjs";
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
      id: turnId(combat, round, combatant),
      target: combatant.actor.uuid,
      ...fields,
    });
  }
  return found;
}

/**
 * @param {Combat} combat
 * @param {number} round
 * @param {Combatant} combatant
 */
export function turnId(combat, round, combatant) {
  return `turn.${combat.id}.${round}.${combatant.id}`;
}

/** @param {string} id What it stands for, if it is a turn's and the tracker still has its combatant. */
export function turnOf(id) {
  const [, combatId, round, combatantId] = /^turn\.(\w+)\.(\d+)\.(\w+)\+*$/.exec(id) ?? [];
  const combat = game.combats.get(combatId ?? "");
  const combatant = combat?.combatants.get(combatantId);
  return combat && combatant ? { combat, round: Number(round), combatant } : undefined;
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
 * Deleting a leftover combat must not end the encounter that has begun since. A combat whose beginning
 * was undone goes on with the encounter before it, and ends that.
 * @param {WoundLedger.Command} command
 */
export async function endsAnotherEncounter({ type, id }) {
  if (type !== "end" || !id.startsWith("end.")) return false;
  const [encounter, begun] = await Promise.all([currentEncounter(), rowOf(id.replace("end", "begin"))]);
  return !begun || !encounter || encounter > begun.number;
}
