import { isMarker } from "../base/commands.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { timeOf } from "./sheet-snapshots.mjs";

const RECENT_MS = 10 * 60 * 1000;
const JUST_NOW_MS = 15 * 1000;

/**
 * The game system does not say what a change of hit points came from, so that is guessed.
 * A `cause` of null says that it is known to have none.
 * @param {WoundLedger.Command} command
 * @returns {Promise<WoundLedger.Command>}
 */
export async function withLikelyCause(command) {
  if (!command.observed || "cause" in command) return command;
  if (command.type === "surge") return withItsHealing(command);
  return command.type === "adjust" && command.hp < 0 ? withItsHit(command) : command;
}

/**
 * The heal menu heals first, and takes the surge in an update of its own.
 * @param {WoundLedger.Command} surge
 * @returns {Promise<WoundLedger.Command>}
 */
async function withItsHealing(surge) {
  const [last] = await ledger.history({ combatant: surge.target, limit: 1 });
  const { hp, observed, cause } = last.command;
  const isItsHealing = last.type === "adjust" && last.stands && hp > 0 && observed && !cause;
  if (!isItsHealing || age(last, surge) > JUST_NOW_MS) return surge;
  const link = { type: "amend", id: `${surge.id}.link`, action: last.id, changes: { cause: surge.id } };
  return { type: "batch", id: `${surge.id}.menu`, commands: [surge, link] };
}

/**
 * The likely hit is the oldest on that creature, in this turn and these last minutes, that has had no
 * damage yet.
 * @param {WoundLedger.Command} command
 * @returns {Promise<WoundLedger.Command>}
 */
async function withItsHit(command) {
  const explained = new Set();
  let likeliest;
  for (const row of await ledger.history({})) {
    if (isMarker(row) || age(row, command) > RECENT_MS) break;
    if (!row.stands || row.command.target !== command.target) continue;
    if (row.type === "adjust") explained.add(row.command.cause);
    if (row.type === "hit" && row.command.damage === undefined && !explained.has(row.id)) likeliest = row;
  }
  return likeliest ? { ...command, cause: likeliest.id } : command;
}

/**
 * How long before the command the row's action happened at the table.
 * @param {Protocol.Row} row
 * @param {WoundLedger.Command} command
 */
function age({ id, at }, command) {
  return timeOf(command.id) - timeOf(id, at);
}
