/** The last point of the ledger that this world was made to match. */

import { ID } from "../common.mjs";

/** @returns {WoundLedger.Seen | null} Null until the world has been paired once. */
export function lastSeen() {
  const seen = game.settings.get(ID, "seen");
  return "campaign" in seen ? /** @type {WoundLedger.Seen} */ (seen) : null;
}

/** @param {WoundLedger.Seen} seen */
export async function markSeen(seen) {
  await game.settings.set(ID, "seen", seen);
}
