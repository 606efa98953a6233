/**
 * What the ledger refuses when its caller is no longer waiting. It is kept in a flag of a GM until they
 * have recorded it or thrown it away, and a player who asked is told.
 */

import { digest, isMarker, membersOf } from "../base/commands.mjs";
import { flagsOf, ID } from "../base/flags.mjs";
import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { askerOf } from "./queue.mjs";

/** @typedef {import("./queue.mjs").Entry} Entry */

/** Refusals that leave nothing to correct, with the words for whoever asked. */
const SETTLED = new Map([
  ["id_reused", "Queue.Already"],
  ["nothing_to_do", "Queue.NothingToDo"],
  ["not_pending", "Picks.Answered"],
]);

/** @type {Map<number, string>} The reasons that this tab has heard in full, by their entry's order. */
const reasons = new Map();
/** @type {Set<number>} The entries whose refusal this tab gave straight to their caller, by their order. */
const heard = new Set();

/** @param {Entry} entry */
export function noteHeard({ order }) {
  heard.add(order);
}

/** The writer cannot know that a caller in another GM's tab was still waiting, and has been told. */
export async function forgetHeard() {
  for (const { order, command } of refused()) if (heard.has(order)) await forgetRefused(command.id);
}

/**
 * @param {Entry} entry
 * @param {import("../bridge/connection.mjs").Refusal} refusal
 */
export async function sendBack(entry, { code, message }) {
  const [settled, asker] = [SETTLED.get(code), askerOf(entry)];
  if (code === "not_yours") return whisper(entry, message);
  if (settled) return tellAsker(entry, t(settled));
  if (!asker?.isGM) await tellAsker(entry, t("Queue.GmIsTold"));

  notify("warn", t("Queue.Dropped", { reason: message }));
  reasons.set(entry.order, message);
  const reason = mayBeRead(code, message) ? message : "";
  const kept = membersOf(entry.command).map((command) => [
    `flags.${ID}.refused.${digest(command.id)}`,
    JSON.stringify({ order: entry.order, command, reason }),
  ]);
  await (asker?.isGM && asker === entry.carrier ? asker : game.user).update(Object.fromEntries(kept));
}

/**
 * Answer a request that someone made with a click. Sheets, attacks and the tracker report unasked.
 * @param {Entry} entry
 * @param {string} text
 */
export async function tellAsker(entry, text) {
  if (!(entry.carrier instanceof User) || isMarker(entry.command)) return;
  if (askerOf(entry) === game.user) notify("info", text);
  else await whisper(entry, text);
}

/**
 * This GM's refused commands, oldest first.
 * @returns {WoundLedger.Refused[]}
 */
export function refused() {
  return Object.values((game.user.isGM && flagsOf(game.user).refused) || {})
    .map((text) => JSON.parse(text))
    .map((kept) => ({ ...kept, reason: reasons.get(kept.order) ?? kept.reason }))
    .sort((a, b) => a.order - b.order);
}

/** @param {string} id A command's. */
export async function forgetRefused(id) {
  if (flagsOf(game.user).refused?.[digest(id)])
    await game.user.unsetFlag(ID, /** @type {never} */ (`refused.${digest(id)}`));
}

/**
 * Every client can read a flag, so it holds only a reason that is about the command's own fields.
 * @param {string} code
 * @param {string} reason
 */
function mayBeRead(code, reason) {
  const namesAFoe = Object.values(ledger.combatants).some(
    ({ side, name }) => side === "foe" && reason.includes(name),
  );
  return ["invalid_command", "impossible_die"].includes(code) && !namesAFoe;
}

/**
 * @param {Entry} entry
 * @param {string} content
 */
async function whisper(entry, content) {
  const [_id, user] = [digest("refused", entry.key, entry.order), askerOf(entry)];
  if (!user?.id || game.messages.has(_id)) return;
  const message = { _id, content, whisper: [user.id], speaker: { alias: t("Title") } };
  await ChatMessage.create(message, { keepId: true });
}
