/**
 * An aim is an entry in the system's modifier bucket. The attack roll uses it up, and the system
 * keeps that roll's modifiers; the damage message that follows is marked with the place.
 */
/* global GURPS */

import { ID, t } from "../../common.mjs";
import { word } from "../../windows/words.mjs";
import { missing } from "../notices.mjs";
import { lexicon } from "./lexicon.mjs";
import { read } from "./sheet.mjs";

/** Attack rolls whose damage has been rolled. */
const answered = new WeakSet();

export function hasBucket() {
  const stack = read(globalThis, "GURPS.ModifierBucket.modifierStack");
  return Boolean(stack) && ["add", "removeIndex", "modifierList"].every((member) => member in stack);
}

/** The place in this user's bucket, if any. */
export function currentAim() {
  return aimAmong(GURPS.ModifierBucket.modifierStack.modifierList);
}

/**
 * Replace the aim in this user's bucket, and leave the other modifiers there.
 * @param {Protocol.Place} [place] None to aim nowhere.
 */
export function setAim(place) {
  const stack = GURPS.ModifierBucket.modifierStack;
  const earlier = stack.modifierList.findIndex((modifier) => aimAmong([modifier]));
  if (earlier >= 0) stack.removeIndex(earlier);
  if (place) stack.add(String(place.aim_penalty ?? 0), describe(place), true);
  GURPS.ModifierBucket.refresh();
}

export function carryAimToDamage() {
  if (!hasBucket()) missing("Bucket");
  if (!read(globalThis, "GURPS.lastTargetedRolls")) return missing("LastRoll");
  Hooks.on("preCreateChatMessage", (message) => {
    const { token, actor } = message.speaker;
    const attack = damageIn(message).length > 0 && GURPS.lastTargetedRolls[token ?? actor ?? ""];
    if (!attack || answered.has(attack)) return;
    answered.add(attack);
    const aim = !attack.failure && aimAmong(attack.targetmods ?? []);
    if (aim) message.updateSource({ flags: { [ID]: { aim: aim.name } } });
  });
}

/**
 * The blows on a damage message: several, for rapid fire.
 * @param {ChatMessage} message
 * @returns {WoundLedger.GurpsBlow[]}
 */
export function damageIn(message) {
  const transfer = read(message.flags, "gurps.transfer");
  return transfer?.type === "damageItem" ? [transfer.payload].flat() : [];
}

/** @param {{desc: string}[]} modifiers */
function aimAmong(modifiers) {
  return lexicon().places.find((place) => modifiers.some(({ desc }) => desc === describe(place)));
}

/** @param {Protocol.Place} place */
function describe({ name }) {
  return t("Gurps.Aim.Modifier", { place: word(name).toLowerCase() });
}
