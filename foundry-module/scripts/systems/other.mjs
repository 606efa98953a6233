import { ID } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { dnd4e } from "./dnd4e/index.mjs";
import { allowsOwnSurge } from "./dnd4e/surge-buttons.mjs";
import { allowsAsOwner, jointButtons } from "./gurps/actions.mjs";
import { isIdleTick, turnFields, watchClock, watchMoves } from "./gurps/time.mjs";

/**
 * Any other game system: the GM records hits and types stats, and no sheet is read or written.
 * @type {WoundLedger.Adapter}
 */
export const other = {
  get ruleset() {
    return game.settings.get(ID, "ruleset") || (ledger.rules?.ruleset ?? "");
  },
  get options() {
    return this.ruleset === dnd4e.ruleset ? dnd4e.options : {};
  },
  get forms() {
    return this.ruleset === dnd4e.ruleset ? dnd4e.forms : {};
  },
  get hudActions() {
    return this.ruleset === dnd4e.ruleset ? dnd4e.hudActions : [];
  },
  cardFacts: dnd4e.cardFacts,
  cardButtons: dnd4e.cardButtons,
  stats: () => ({}),
  pools: () => ({}),
  effects: () => [],
  // The GURPS rules need the clock, moves and joints, and none of those comes from a sheet.
  install() {
    watchClock();
    watchMoves();
  },
  turnFields: (combatant) => (other.ruleset === "gurps" ? turnFields(combatant) : {}),
  isIdleTick,
  hudButtons: ({ actor }) => (actor ? jointButtons(actor) : []),
  allows: (user, command) => allowsAsOwner(user, command) || allowsOwnSurge(user, command),
};
