import { dnd4e } from "./dnd4e/index.mjs";
import { gurps } from "./gurps/index.mjs";
import { other } from "./other.mjs";

/** @returns {Record<string, WoundLedger.Adapter>} */
const adapters = () => ({ dnd4e, gurps });

export function hasAdapter() {
  return game.system.id in adapters();
}

/** The adapter that reads and writes this world's game system. */
export function system() {
  return adapters()[game.system.id] ?? other;
}
