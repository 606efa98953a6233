import { readAttack } from "./attacks.mjs";
import { watchDeathSaves } from "./death-saves.mjs";
import { moveDurations } from "./durations.mjs";
import { effectFlags, effects, initiativePenalty } from "./effects.mjs";
import { ceilings, pools, takeIntention, watchIntentions } from "./healing.mjs";
import { watchIgnoredPenalties } from "./ignored-penalties.mjs";
import { watchOngoingDamage } from "./ongoing.mjs";
import { stats } from "./stats.mjs";
import { allowsOwnSurge, surgeButton, surgeButtons, surgeFacts } from "./surge-buttons.mjs";

/** @type {WoundLedger.WithoutSheets} */
const withoutSheets = {
  options: { foes_pick: true },
  forms: {
    hit: [
      { name: "target", label: "Target", kind: "combatant", required: true },
      { name: "attacker", label: "Attacker", kind: "combatant" },
      { name: "damage", label: "Damage", kind: "number", min: 0, max: 1_000_000, linked: true },
      { name: "critical", label: "Critical hit", kind: "flag" },
    ],
  },
  hudActions: [surgeButton],
  cardFacts: surgeFacts,
  cardButtons: surgeButtons,
  allows: allowsOwnSurge,
};

/** @type {WoundLedger.Adapter} */
export const dnd4e = {
  ruleset: "dnd4e",
  withoutSheets,
  ...withoutSheets,
  install() {
    watchIntentions();
    watchDeathSaves();
    watchOngoingDamage();
    watchIgnoredPenalties();
  },
  hasNoBody: ({ type }) => String(type) === "Hazard",
  stats,
  pools,
  ceilings,
  takeIntention,
  readAttack,
  effects,
  effectFlags,
  initiativePenalty,
  followInitiative: moveDurations,
};
