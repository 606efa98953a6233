/**
 * From an entry of the queue to the ledger. Whatever depends on the ledger's state is decided here,
 * and not when the entry was made, so it comes out the same with an outage in between.
 */

import { system } from "../base/adapter.mjs";
import { involved } from "../base/commands.mjs";
import { t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { withPlan } from "./battlefield.mjs";
import { enrol, retireIfDeleted } from "./enrol.mjs";
import { endsAnotherEncounter } from "./markers.mjs";
import { choiceMeant } from "./permissions.mjs";
import { askerOf } from "./queue.mjs";
import { commandToSend } from "./repeats.mjs";
import { snapshotOf } from "./sheet-snapshots.mjs";

/** What players call a choice by. */
const OPAQUE_KEY = /^[0-9a-f]{16}$/;

/**
 * @param {import("./queue.mjs").Entry} entry
 * @returns {Promise<any>} The result, or null if there turned out to be nothing to record.
 * @throws {Refusal}
 */
export async function deliver(entry) {
  const asker = askerOf(entry);
  const { type, id, target } = entry.command;
  if (type === "retire" && String(id).startsWith("deleted.")) return retireIfDeleted(target, asker?.name);
  if (system().isIdleTick?.(entry.command) || (await endsAnotherEncounter(entry.command))) return null;
  const command = await commandToSend(entry);
  const { at = Date.now(), sheets = {}, map } = (await snapshotOf(entry)) ?? {};
  try {
    for (const uuid of involved(entry.command)) await enrol(uuid, sheets[uuid]);
  } catch (error) {
    // A creature whose stats nobody has entered yet has no wounds for its turn or its death to act on.
    const isUnasked = command.type === "turn" || command.marked;
    if (isUnasked && error instanceof Refusal && !error.passing) return null;
    throw error;
  }
  const complete = command.type === "choose" ? withItsAction(command, asker) : command;
  return ledger.send({ ...complete, by: asker?.name, happened: Math.max(0, at), map: map && withPlan(map) });
}

/**
 * @param {WoundLedger.Command} pick
 * @param {User | undefined} asker
 */
function withItsAction(pick, asker) {
  const action = choiceMeant(pick.action);
  if (action) return { ...pick, action };
  if (asker?.isGM && !OPAQUE_KEY.test(pick.action)) return pick;
  throw new Refusal({ code: "not_pending", message: t("Picks.Answered") });
}
