import { record } from "../capture/record.mjs";
import { ledger } from "../link/ledger.mjs";

export function registerWindows() {}

/** @param {{target: Actor, attacker?: Actor, id?: string}} hit */
export function openHitEntry({ target, attacker, id }) {
  return record({ type: "hit", id, target: target.uuid, attacker: attacker?.uuid });
}

/** @param {Actor} _actor */
export function openBody(_actor) {}

/** @param {WoundLedger.Command} command */
export function confirmCorrection(command) {
  return ledger.send(command);
}

/** @param {WoundLedger.Row} _row */
export function openEdit(_row) {}
