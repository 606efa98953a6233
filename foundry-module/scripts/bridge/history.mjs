/** Finding one's way in the history, which comes in order of recording and not in that of the fight. */

import { ledger } from "./ledger.mjs";

const STRETCH = 50;

/**
 * Whether it was put into the past.
 * @param {Protocol.Row} row
 */
export function isInserted({ before }) {
  return before != null;
}

/**
 * The newest entry that fits, of those that stand where they were recorded.
 * @param {(row: Protocol.Row) => unknown} fits
 * @param {number} [upTo] An entry's number.
 * @returns {Promise<Protocol.Row | undefined>}
 */
export async function lastRow(fits, upTo = ledger.version) {
  // Mostly it is the first, and each row costs the bridge its wording.
  for (let [before, limit] = [upTo + 1, 1]; before; limit = STRETCH) {
    /** @type {Protocol.History} */
    const page = await ledger.send({ type: "history", before, limit });
    const found = page.rows.find((row) => !isInserted(row) && fits(row));
    if (found) return found;
    before = page.before ?? 0;
  }
}

/**
 * The oldest such entry after this one.
 * @param {(row: Protocol.Row) => unknown} fits
 * @param {number} after
 */
export async function nextRow(fits, after) {
  for (let from = after; from < ledger.version; from += STRETCH) {
    const rows = await ledger.history({ before: from + STRETCH + 1, limit: STRETCH });
    const found = rows.findLast((row) => row.number > from && !isInserted(row) && fits(row));
    if (found) return found;
  }
}

/** The number of the encounter under way, or of the one that has only just ended. */
export async function currentEncounter() {
  return (await lastRow(() => true))?.encounter ?? null;
}
