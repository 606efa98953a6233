import { hasAdapter, ruleSets } from "./base/adapter.mjs";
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
  game.settings.register(ID, "port", {
    name: "WOUNDLEDGER.Settings.Port.Name",
    hint: "WOUNDLEDGER.Settings.Port.Hint",
    scope: "client",
    config: true,
    type: Number,
    default: 8744,
  });
  game.settings.register(ID, "ruleset", {
    name: "WOUNDLEDGER.Settings.Ruleset.Name",
    hint: "WOUNDLEDGER.Settings.Ruleset.Hint",
    scope: "world",
    config: !hasAdapter(),
    type: String,
    choices: ruleSets,
    default: "",
    onChange: () => ledger.connect(),
  });
  // Or saving the settings while the bridge is away would forget a rule set that only the bridge knows.
  const chosen = game.settings.get(ID, "ruleset");
  ruleSets[chosen] ??= chosen;
  game.settings.register(ID, "leaveOutFoes", {
    name: "WOUNDLEDGER.Settings.LeaveOutFoes.Name",
    hint: "WOUNDLEDGER.Settings.LeaveOutFoes.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
  });
  game.settings.register(ID, "ownRolls", {
    name: "WOUNDLEDGER.Settings.OwnRolls.Name",
    hint: "WOUNDLEDGER.Settings.OwnRolls.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
  });
  // The additions to the tables that the light has offered.
  game.settings.register(ID, "offered", { scope: "world", config: false, type: String, default: "" });
  const unlisted = /** @type {const} */ ({ scope: "world", config: false, type: Object, default: {} });
  game.settings.register(ID, "seen", { ...unlisted, onChange: () => ledger.reconsider() });
  // Players draw their figures from it.
  const redraw = () => ledger.ready || Hooks.callAll("woundLedger.status");
  game.settings.register(ID, "rules", { ...unlisted, onChange: redraw });
  // Pairing strings that the bridge's page has given out, by world.
  game.settings.register(ID, "keys", { ...unlisted, scope: "client" });
  // Stats of foes, so it stays in the GM's browser.
  game.settings.register(ID, "snapshots", { ...unlisted, scope: "client" });
}
