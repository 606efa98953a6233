import { readAttack } from "./attacks.mjs";
import { moveDurations } from "./durations.mjs";
import { effectFlags, effects, initiativePenalty } from "./effects.mjs";
import { ceilings, explain, pools, watchIntentions } from "./healing.mjs";
import { watchOngoingDamage } from "./ongoing.mjs";
import { stats } from "./stats.mjs";
import { watchUnfeltPenalties } from "./unfelt.mjs";

/** @type {WoundLedger.Adapter} */
export const dnd4e = {
  ruleset: "dnd4e",
  options: { foes_pick: true },
  install() {
    watchIntentions();
    watchOngoingDamage();
    watchUnfeltPenalties();
  },
  stats,
  pools,
  ceilings,
  explain,
  readAttack,
  effects,
  effectFlags,
  initiativePenalty,
  followInitiative: moveDurations,
};
