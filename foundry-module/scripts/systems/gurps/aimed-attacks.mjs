/**
 * An aim belongs to the attack that paid for it. It is kept on that attack's chat message, where it
 * shows and can be dropped, and is copied to each damage roll that the attacker makes while it waits.
 * So are the weapon and the roll, for the story.
 */
/* global GURPS */

import { read } from "../../base/compat.mjs";
import { isCreature, isHidden } from "../../base/creatures.mjs";
import { flagsOf, ID } from "../../base/flags.mjs";
import { t } from "../../base/text.mjs";
import { queueBlows, storyOf } from "../../capture/attacks.mjs";
import { buttonElement } from "../../controls/buttons.mjs";
import { turnId } from "../../queue/markers.mjs";
import { missing } from "../missing-features.mjs";
import { aimAmong, describe, hasBucket } from "./aim.mjs";
import { placeMeant } from "./locations.mjs";
import { canEnrol } from "./sheet.mjs";

const WAITS_MS = 10 * 60 * 1000;

/** The system writes each roll as a formula, such as `[@actor@M:"Sword"]`. */
const ATTACK = /[[@][AMR]:/i;
const SKILL_OR_SPELL = /[[@]S[kp]?:/i;
const DEFENCE = /[[@](?:[PB]:|dodge|parry|block)/i;

/** Success rolls whose message has been seen. */
const posted = new WeakSet();

export function carryAimToDamage() {
  if (!hasBucket()) missing("Bucket");
  if (!read(globalThis, "GURPS.lastTargetedRolls")) return missing("LastRoll");
  Hooks.on("preCreateChatMessage", (message) => {
    const flags = damageIn(message).length ? notesOnDamage(message) : notesOnRoll(message);
    if (flags) message.updateSource({ flags: { [ID]: flags } });
  });
  for (const hook of /** @type {const} */ (["createChatMessage", "updateWorldTime"]))
    Hooks.on(hook, hideLapsedAims);
}

export function showAims() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const { aim } = flagsOf(message);
    if (!aim || !message.isContentVisible || hasLapsed(message)) return;
    const note = Object.assign(document.createElement("p"), { className: "wound-ledger-aimed" });
    note.append(describe(aim));
    const onClick = () => message.update({ flags: { [ID]: { aim: null } } });
    const drop = { name: "dropAim", icon: "fa-solid fa-xmark", label: t("Gurps.Aim.Drop"), onClick };
    if (message.isOwner) note.append(buttonElement(drop));
    html.querySelector(".message-content")?.append(note);
    setTimeout(hideLapsedAims, WAITS_MS);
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

/**
 * A skill or a spell counts as an attack if it was aimed.
 * @param {WoundLedger.GurpsRoll} roll
 */
export function isAttack({ chatthing = "", targetmods = [] }) {
  return ATTACK.test(chatthing) || (SKILL_OR_SPELL.test(chatthing) && Boolean(aimAmong(targetmods)));
}

/** @param {ChatMessage} message The system notes a success roll just before it posts it. */
function notesOnRoll(message) {
  const roll = GURPS.lastTargetedRolls[rollerOf(message)];
  if (!roll || posted.has(roll) || roll.rtotal !== message.rolls.at(0)?.total) return null;
  posted.add(roll);
  if (!isAttack(roll)) return DEFENCE.test(roll.chatthing ?? "") && !roll.failure ? { defended: true } : null;
  const [aim, attackedAt] = [aimAmong(roll.targetmods ?? []) || null, game.time.worldTime];
  const story = storyOf(roll.thing, { roll: roll.rtotal, against: roll.finaltarget });
  if (!roll.failure) return { aim, attackedAt, story, attacked: visibleTarget() };
  queueMiss(message, story);
  return { aim: null, attackedAt, missed: missed(aim) };
}

/**
 * Without a target, the ledger hears nothing of a failed attack.
 * @param {ChatMessage} message
 * @param {WoundLedger.Story} story
 */
function queueMiss(message, { with: weapon, attack }) {
  const [attacker, [token]] = [message.speakerActor, game.user.targets];
  if (!attacker || ![attacker, token?.actor].every((each) => each && isCreature(each) && canEnrol(each)))
    return;
  const rolls = [{ target: token.document, hits: false, critical: false, attack }];
  queueBlows(message, { attacker, unseen: isHidden(attacker), weapon, rolls });
}

/** Every client can read a flag. */
function visibleTarget() {
  const [target] = game.user.targets;
  return target?.document.hidden ? undefined : target?.actor?.uuid;
}

/**
 * What "It hit" will need to know of a failed attack.
 * @param {string | null} aim
 * @returns {WoundLedger.Missed}
 */
function missed(aim) {
  const { combat } = game;
  return {
    target: visibleTarget(),
    aim: placeMeant(aim ?? ""),
    turn: combat?.combatant ? turnId(combat, combat.round, combat.combatant) : undefined,
  };
}

/** @param {ChatMessage} message A location in the damage formula has the last word. */
function notesOnDamage(message) {
  const attack = latestAttack(rollerOf(message));
  if (!attack || hasLapsed(attack)) return null;
  const { aim, story } = flagsOf(attack);
  const isAimed = aim && !damageIn(message).some(({ hitlocation }) => hitlocation);
  const [wasOpen, isOpen] = [attack, message].map(({ blind, whisper }) => !blind && !whisper.length);
  return { ...(isAimed && { aim }), ...(story && (wasOpen || !isOpen) && { story }) };
}

/** @param {string} roller */
function latestAttack(roller) {
  return game.messages.contents.findLast(
    (each) => "attackedAt" in flagsOf(each) && rollerOf(each) === roller,
  );
}

/** @param {ChatMessage} message */
function rollerOf({ speaker }) {
  return speaker.token ?? speaker.actor ?? "";
}

/**
 * Damage keeps its aim. An attack's aim waits until the next attack, for a round on the game's clock, or
 * for ten minutes at the table, whichever is the shortest.
 * @param {ChatMessage} message
 */
export function hasLapsed(message) {
  const { attackedAt } = flagsOf(message);
  if (attackedAt === undefined) return false;
  return (
    message !== latestAttack(rollerOf(message)) ||
    Math.abs(game.time.worldTime - attackedAt) > CONFIG.time.roundTime ||
    Date.now() - Number(message.timestamp) >= WAITS_MS
  );
}

function hideLapsedAims() {
  for (const note of document.querySelectorAll(".wound-ledger-aimed")) {
    const message = game.messages.get(
      note.closest("[data-message-id]")?.getAttribute("data-message-id") ?? "",
    );
    if (message && hasLapsed(message)) note.remove();
  }
}
