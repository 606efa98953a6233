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

/** @satisfies {WoundLedger.WithoutSheets} */
const withoutSheets = {
  install() {
    watchClock();
    watchMoves();
  },
  turnFields,
  isIdleTick,
  hudButtons: ({ actor }) => (actor ? jointButtons(actor) : []),
  allows: allowsAsOwner,
};

/** @type {WoundLedger.Adapter} */
export const gurps = {
  ruleset: "gurps",
  withoutSheets,
  ...withoutSheets,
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
    withoutSheets.install();
    watchStandingUp();
  },
  stats,
  pools,
  ceilings,
  effects,
  hudButtons: (token) => [aimButton(), ...withoutSheets.hudButtons(token)],
  allows: (user, command) => allowsDamage(user, command) || allowsAsOwner(user, command),
};
