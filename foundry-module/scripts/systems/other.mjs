import { ID } from "../common.mjs";
import { ledger } from "../link/ledger.mjs";

/**
 * Any other game system: the GM records hits and types stats, and no sheet is read or written.
 * @type {WoundLedger.Adapter}
 */
export const other = {
  get ruleset() {
    return game.settings.get(ID, "ruleset") || (ledger.rules?.ruleset ?? "");
  },
  get options() {
    return this.ruleset === "dnd4e" ? { foes_pick: true } : {};
  },
  stats: () => ({}),
  pools: () => ({}),
  effects: () => [],
};
