/** A campaign keeps its tables until the GM adopts those of a later release. */

import { digest } from "../base/commands.mjs";
import { ID } from "../base/flags.mjs";
import { ledger } from "./ledger.mjs";

/** What would change. */
export function additions() {
  return (ledger.ready && ledger.rules?.additions) || [];
}

export function isOnOffer() {
  return additions().length > 0 && game.settings.get(ID, "offered") !== digest(additions());
}

export async function adoptTables() {
  await ledger.send({ type: "tables", id: `tables.${digest(additions(), ledger.version)}`, update: true });
}

export async function declineTables() {
  await game.settings.set(ID, "offered", digest(additions()));
  Hooks.callAll("woundLedger.status");
}
