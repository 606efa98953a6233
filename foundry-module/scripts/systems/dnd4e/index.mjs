import { readAttack } from "./attacks.mjs";
import { effects, initiativePenalty } from "./effects.mjs";
import { ceilings, explain, pools, watchIntentions } from "./healing.mjs";
import { stats } from "./stats.mjs";

/** @type {WoundLedger.Adapter} */
export const dnd4e = {
  ruleset: "dnd4e",
  options: { foes_pick: true },
  install: watchIntentions,
  stats,
  pools,
  ceilings,
  explain,
  readAttack,
  effects,
  initiativePenalty,
};
