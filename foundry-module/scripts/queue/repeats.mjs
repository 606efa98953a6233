/**
 * An id that comes from a command's cause makes a repeat harmless. But once the action has been taken
 * back, the same cause must be able to record it again. An entry's `again` says when:
 *
 * - true: whenever it no longer stands. It is then a new action, under its id and a "+".
 * - "rewound": the same, but only if a rewind took it back. What the GM has undone stays undone.
 * - "opening": only if it is the turn that opened the round which the fight was just rewound to.
 */

import { batchOf, digest } from "../base/commands.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { isInserted } from "../bridge/history.mjs";
import { ledger } from "../bridge/ledger.mjs";

/**
 * @param {{command: WoundLedger.Command, again?: WoundLedger.Again}} entry
 * @returns {Promise<WoundLedger.Command>} What to send for it now.
 */
export async function commandToSend({ command, again }) {
  if (!again) return command;
  if (command.type === "batch") return withoutRepeats(command);
  const last = await newestRowFor(command.id);
  if (!last) return command;
  if (last.stands) return isMovedGift(command, last) ? moved(command, last) : { ...command, id: last.id };
  if (again === "rewound" && !(await wasRewound(last))) return { ...command, id: last.id };
  if (again !== "opening") return { ...command, id: `${last.id}+` };
  // The same entry comes back, so that a redo of the rewind does not leave the turn there twice.
  const redo = { type: "redo", id: `${last.id}.${ledger.version}`, action: last.id };
  return (await wasJustRewoundTo(last)) ? redo : { ...command, id: last.id };
}

/**
 * @param {string} id
 * @returns {Promise<Protocol.Row | undefined>} The newest action that was recorded for that id's cause.
 */
export async function newestRowFor(id) {
  const row = await rowOf(id);
  return row && !row.stands ? ((await newestRowFor(`${id}+`)) ?? row) : row;
}

/**
 * @param {string | number} action
 * @returns {Promise<Protocol.Row | undefined>} Undefined if it was never recorded.
 */
export async function rowOf(action) {
  try {
    return (await ledger.history({ action }))[0];
  } catch (error) {
    if (error instanceof Refusal && !error.passing) return undefined;
    throw error;
  }
}

/**
 * A volley may be dropped again after some of its blows have landed.
 * @param {WoundLedger.Command} batch
 */
async function withoutRepeats({ id, commands }) {
  const due = [];
  for (const command of commands)
    if (!(await newestRowFor(command.id))?.stands) due.push(await commandToSend({ command, again: true }));
  if (!due.length) return commandToSend({ command: commands[0], again: true });
  return batchOf(`${id}.${digest(due)}`, due);
}

/**
 * @param {WoundLedger.Command} command
 * @param {Protocol.Row} last
 */
function isMovedGift({ own, target }, last) {
  return own === false && last.command.own === false && target !== last.command.target;
}

/**
 * A surge is spent on one creature, so naming another moves it.
 * @param {WoundLedger.Command} gift
 * @param {Protocol.Row} last
 */
function moved({ target, secret = null }, { id }) {
  return { type: "amend", id: `${id}.${ledger.version}`, action: id, changes: { target, secret } };
}

/** @param {Protocol.Row} row */
async function wasRewound({ number }) {
  const [latest] = await ledger.history({ text: `#${number}`, limit: 1 });
  return latest?.type !== "undo";
}

/** @param {Protocol.Row} turn */
async function wasJustRewoundTo(turn) {
  const latest = (await ledger.history({})).find(
    (row) =>
      (["rewind", "turn"].includes(row.type) && !isInserted(row)) || row.corrects.includes(turn.number),
  );
  return latest?.type === "rewind" && latest.round === turn.round;
}
