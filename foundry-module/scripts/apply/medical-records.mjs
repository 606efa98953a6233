import { flagsOf, ID, ours } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { medicalRecord } from "../bridge/medical-records.mjs";

/**
 * Players cannot ask the bridge, so the record of each creature of theirs is left on its actor.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileMedicalRecord(actor) {
  const isDue = actor.hasPlayerOwner && actor.uuid in ledger.combatants;
  const wounds = isDue ? await medicalRecord(actor.uuid, { forPlayers: true }) : [];
  const record = wounds.length ? JSON.stringify({ owner: actor.uuid, wounds }) : "";
  if (!ledger.writes || record === (flagsOf(actor).record ?? "")) return false;
  await actor.update({ flags: { [ID]: { record } } }, ours());
  return true;
}
