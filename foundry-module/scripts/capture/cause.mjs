import { ledger } from "../link/ledger.mjs";

const MARKERS = ["begin", "round", "turn", "end"];
const RECENT_MS = 10 * 60 * 1000;

/**
 * The game system does not say which attack a loss of hit points came from. The likely one is the
 * oldest hit on that creature, in this turn and these last minutes, that has had no damage yet.
 * @param {WoundLedger.Command} command
 * @returns {Promise<WoundLedger.Command>}
 */
export async function withLikelyCause(command) {
  const isDamage = command.type === "adjust" && command.hp < 0 && command.observed;
  if (!isDamage || command.cause) return command;

  const explained = new Set();
  let likeliest;
  for (const row of await ledger.history({})) {
    if (MARKERS.includes(row.type) || Date.now() - new Date(row.at).getTime() > RECENT_MS) break;
    if (!row.stands || row.command.target !== command.target) continue;
    if (row.type === "adjust") explained.add(row.command.cause);
    if (row.type === "hit" && row.command.damage === undefined && !explained.has(row.id)) likeliest = row;
  }
  return likeliest
    ? { ...command, cause: likeliest.id, ...(likeliest.command.secret && { secret: true }) }
    : command;
}
