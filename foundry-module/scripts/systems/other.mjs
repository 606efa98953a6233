import { ID } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";

const ruleset = () => game.settings.get(ID, "ruleset") || (ledger.rules?.ruleset ?? "");

/**
 * Any other game system: the GM records hits and types stats, and no sheet is read or written.
 * @param {WoundLedger.Adapter[]} adapters Each lends what it can do without sheets.
 * @returns {WoundLedger.Adapter}
 */
export function otherSystem(adapters) {
  const parts = adapters.flatMap(({ withoutSheets }) => withoutSheets ?? []);
  const chosen = () => adapters.find((adapter) => adapter.ruleset === ruleset())?.withoutSheets ?? {};
  return {
    get ruleset() {
      return ruleset();
    },
    get options() {
      return chosen().options;
    },
    get forms() {
      return chosen().forms;
    },
    get hudActions() {
      return chosen().hudActions;
    },
    turnFields: (combatant) => chosen().turnFields?.(combatant) ?? {},
    stats: () => ({}),
    pools: () => ({}),
    effects: () => [],
    // A tab without a connection may not know the rule set. Each part knows what is its own, so all are asked.
    install: () => parts.forEach((part) => part.install?.()),
    isIdleTick: (command) => parts.some((part) => part.isIdleTick?.(command)),
    cardFacts: (row) => Object.assign({}, ...parts.map((part) => part.cardFacts?.(row))),
    cardButtons: (row) => parts.flatMap((part) => part.cardButtons?.(row) ?? []),
    hudButtons: (token) => parts.flatMap((part) => part.hudButtons?.(token) ?? []),
    allows: async (user, command) =>
      (await Promise.all(parts.map((part) => part.allows?.(user, command)))).includes(true),
  };
}
