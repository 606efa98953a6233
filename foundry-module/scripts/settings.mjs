import { hasAdapter } from "./base/adapter.mjs";
import { ID } from "./base/flags.mjs";
import { ledger } from "./bridge/ledger.mjs";

export function registerSettings() {
  // Only client settings are hidden from players, and the pairing string holds the token.
  game.settings.register(ID, "pairing", {
    name: "WOUNDLEDGER.Settings.Pairing.Name",
    hint: "WOUNDLEDGER.Settings.Pairing.Hint",
    scope: "client",
    config: true,
    type: String,
    default: "",
    onChange: () => ledger.connect(),
  });
  game.settings.register(ID, "ruleset", {
    name: "WOUNDLEDGER.Settings.Ruleset.Name",
    hint: "WOUNDLEDGER.Settings.Ruleset.Hint",
    scope: "world",
    config: !hasAdapter(),
    type: String,
    choices: {
      "": "WOUNDLEDGER.Settings.Ruleset.None",
      dnd4e: "WOUNDLEDGER.Settings.Ruleset.dnd4e",
      gurps: "WOUNDLEDGER.Settings.Ruleset.gurps",
    },
    default: "",
    onChange: () => ledger.connect(),
  });
  game.settings.register(ID, "seen", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: () => ledger.reconsider(),
  });
  game.settings.register(ID, "rules", { scope: "world", config: false, type: Object, default: {} });
  // Stats of foes, so it stays in the GM's browser.
  game.settings.register(ID, "moments", { scope: "client", config: false, type: Object, default: {} });
}
