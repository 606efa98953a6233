import { allowsAsOwner, jointButtons, watchStandingUp } from "./actions.mjs";
import { carryAimToDamage, showAims } from "./aimed-attacks.mjs";
import { allowsDamage, registerDamageSetting, takeOverDamage } from "./damage.mjs";
import { effects } from "./effects.mjs";
import { noteBlastCentres } from "./explosions.mjs";
import { registerLexicon } from "./lexicon.mjs";
import { watchDefences } from "./misses.mjs";
import { capMove } from "./move.mjs";
import { aimButton, registerAimPicker } from "./picker.mjs";
import { ceilings, pools, stats } from "./sheet.mjs";
import { isIdleTick, turnFields, watchClock, watchMoves } from "./time.mjs";

/** @type {WoundLedger.Adapter} */
export const gurps = {
  ruleset: "gurps",
  // Sheets are of the 4th edition, where size is in hit points.
  options: { thresholds: "max_hp", recovery: true, base_game: "4e" },
  init() {
    registerLexicon();
    registerDamageSetting();
    registerAimPicker();
    showAims();
    capMove();
  },
  install() {
    takeOverDamage();
    carryAimToDamage();
    watchDefences();
    noteBlastCentres();
    watchClock();
    watchMoves();
    watchStandingUp();
  },
  stats,
  pools,
  ceilings,
  effects,
  turnFields,
  isIdleTick,
  hudButtons: ({ actor }) => [aimButton(), ...(actor ? jointButtons(actor) : [])],
  allows: (user, command) => allowsDamage(user, command) || allowsAsOwner(user, command),
};
