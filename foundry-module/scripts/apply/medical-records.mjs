import { flagsOf, ID, ours } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { medicalRecord } from "../bridge/medical-records.mjs";

/** Foundry sends whatever is written to every client, so a new wound must not rewrite a whole life. */
const WOUNDS_PER_PAGE = 16;

/**
 * Players cannot ask the bridge, so the record of each creature of theirs is left on its actor.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileMedicalRecord(actor) {
  if (!ledger.knows(actor.uuid)) return false;
  const isDue = actor.hasPlayerOwner && actor.uuid in ledger.combatants;
  const all = isDue ? await medicalRecord(actor.uuid, { forPlayers: true }) : [];
  const noted = flagsOf(actor).record ?? {};
  /** @type {Record<string, string>} */
  const record = {};
  for (let page = 0; page * WOUNDS_PER_PAGE < all.length || noted[page]; page++) {
    const wounds = all.slice(page * WOUNDS_PER_PAGE, (page + 1) * WOUNDS_PER_PAGE);
    const text = wounds.length ? JSON.stringify({ owner: actor.uuid, wounds }) : "";
    if (text !== noted[page]) record[page] = text;
  }
  if (!ledger.writes || !Object.keys(record).length) return false;
  await actor.update({ flags: { [ID]: { record } } }, ours());
  return true;
}
