/**
 * Marks of death: the tracker's skull, and the status that it also sets. Each change is reported, and the
 * ledger passes over those that tell it nothing new.
 */

import { marksDeath } from "../apply/deaths.mjs";
import { isCreature, isHidden } from "../base/creatures.mjs";
import { flagsOf, ours } from "../base/flags.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { queueFlag } from "../queue/queue.mjs";

/** On whichever client sets a mark or takes it off. */
export function watchDeaths() {
  Hooks.on("preUpdateCombatant", ({ actor, defeated }, changes, options) => {
    if ("defeated" in changes && changes.defeated !== defeated) report(actor, !defeated, options);
  });
  Hooks.on("preCreateActiveEffect", (effect, _data, options) => {
    if (marksDeath(effect)) report(effect.parent, true, options);
  });
  Hooks.on("preDeleteActiveEffect", (effect, options) => {
    // Like any effect of ours, one that a player removes is put back.
    if (marksDeath(effect) && (game.user.isGM || !flagsOf(effect).placed))
      report(effect.parent, false, options);
  });
}

/**
 * What to add to an update of an actor, to report that it was marked dead or alive.
 * @param {Actor} actor
 * @param {boolean} isDead
 */
export function deathReport(actor, isDead) {
  const type = isDead ? "slay" : "revive";
  if (!lastSeen() || !isCreature(actor) || !ledger.rules?.forms[type]) return {};
  const id = `mark.${foundry.utils.randomID()}`;
  const command = { type, id, target: actor.uuid, marked: true, secret: isHidden(actor) };
  return foundry.utils.expandObject(Object.fromEntries([queueFlag(command, { owner: actor.uuid })]));
}

/**
 * @param {unknown} actor
 * @param {boolean} isDead
 * @param {object} options Of the write that changes the mark.
 */
function report(actor, isDead, options) {
  if (actor instanceof Actor && !("woundLedger" in options)) actor.update(deathReport(actor, isDead), ours());
}
