/** What the world remembers of the ledger: the last point that it was made to match, and the rules' words. */

import { ID } from "../base/flags.mjs";

/** @returns {WoundLedger.Seen | null} Null until the world has been paired once. */
export function lastSeen() {
  const seen = game.settings.get(ID, "seen");
  return "campaign" in seen ? /** @type {WoundLedger.Seen} */ (seen) : null;
}

/** @param {WoundLedger.Seen} seen */
export async function markSeen(seen) {
  await game.settings.set(ID, "seen", seen);
}

/** @returns {Protocol.Lexicon | null} */
export function lastRules() {
  const rules = game.settings.get(ID, "rules");
  return "forms" in rules ? /** @type {Protocol.Lexicon} */ (rules) : null;
}

/** @param {Protocol.Lexicon | null} rules */
export async function keepRules(rules) {
  if (rules && JSON.stringify(rules) !== JSON.stringify(lastRules()))
    await game.settings.set(ID, "rules", rules);
}
