import { allowsAsOwner, jointButtons, watchStandingUp } from "./actions.mjs";
import { carryAimToDamage } from "./aim.mjs";
import { allowsDamage, registerDamageSetting, takeOverDamage } from "./damage.mjs";
import { effects } from "./effects.mjs";
import { registerLexicon, shareLexicon } from "./lexicon.mjs";
import { aimButton, registerAimPicker } from "./picker.mjs";
import { explain, pools, stats } from "./sheet.mjs";
import { turnFields, watchClock, watchMoves } from "./time.mjs";

/** @type {WoundLedger.Adapter} */
export const gurps = {
  ruleset: "gurps",
  init() {
    registerLexicon();
    registerDamageSetting();
    registerAimPicker();
  },
  install() {
    shareLexicon();
    takeOverDamage();
    carryAimToDamage();
    watchClock();
    watchMoves();
    watchStandingUp();
  },
  stats,
  pools,
  explain,
  effects,
  turnFields,
  hudButtons: ({ actor }) => [aimButton(), ...(actor ? jointButtons(actor) : [])],
  allows: (user, command) => allowsDamage(user, command) || allowsAsOwner(user, command),
};
