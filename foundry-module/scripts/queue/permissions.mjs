/**
 * Who may have what recorded. An entry's own word is not taken: what counts is the document that
 * it lies on, because Foundry's server decides who may write there.
 */

import { system } from "../base/adapter.mjs";
import { membersOf } from "../base/commands.mjs";
import { owns } from "../base/creatures.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { isTrackerMarker } from "./markers.mjs";

const SHEET_FIELDS = ["target", "observed", "after", "max_hp", "meant"];
/** The first release queued the actions that it took a sheet's change to mean. */
const AMOUNTS = ["healing", "hp", "shift", "set", "temp_hp", "set_temp_hp"];
const BLOW_FIELDS = ["target", "attacker", "critical", "with", "attack"];
const MARKER_FIELDS = ["target", "name", "alias", "round", "moved"];

/** @param {import("./queue.mjs").Entry} entry */
export async function mayRecord(entry) {
  const { carrier, command } = entry;
  if (!(carrier instanceof User)) return fitsItsDocument(entry);
  if (carrier.isGM || (await system().allows?.(carrier, command))) return true;
  if (isFromTheTracker(command)) return true;
  return isPlain(command, ["choose"], ["action", "penalty"]) && mayPick(carrier, command);
}

/**
 * A sheet may report only on itself, and a message only its author's attacks, without dice or picks.
 * @param {import("./queue.mjs").Entry} entry
 */
export function fitsItsDocument({ carrier, command }) {
  const members = membersOf(command);
  if (!(carrier instanceof ChatMessage)) {
    /** @param {WoundLedger.Command} each */
    const isReport = (each) =>
      isPlain(each, ["sheet"], SHEET_FIELDS) ||
      (isPlain(each, ["slay", "revive"], ["target", "marked"]) && each.marked === true) ||
      isPlain(each, ["adjust", "surge"], ["target", "observed", "cause", ...AMOUNTS]);
    return members.every((each) => isReport(each) && each.target === carrier.uuid);
  }
  const { author } = carrier;
  /** @param {WoundLedger.Command} blow */
  const isTheirs = ({ attacker }) => !attacker || (author && (author.isGM || owns(author, attacker)));
  return members.every((each) => isPlain(each, ["hit", "miss"], BLOW_FIELDS) && isTheirs(each));
}

/** @param {WoundLedger.Command} command With no GM there, players report turns. */
export function isFromTheTracker(command) {
  return isPlain(command, ["begin", "round", "turn"], MARKER_FIELDS) && isTrackerMarker(command);
}

/**
 * @param {unknown} name An action's id, or the opaque key by which players know its choice.
 * @returns {string | undefined} The action's id, if its choice is open.
 */
export function choiceMeant(name) {
  const { choices } = ledger.players;
  const open = [...ledger.pending.map(({ action }) => action), ...Object.keys(choices)];
  return open.find((action) => action === name || choices[action]?.key === name);
}

/**
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
function mayPick(user, { action }) {
  const open = choiceMeant(action);
  // An answer to a choice that is no longer open is never sent.
  if (!open) return typeof action === "string";
  const { choices, combatants } = ledger.players;
  return Object.entries(combatants).some(
    ([uuid, { key }]) => key === choices[open]?.chooser && owns(user, uuid),
  );
}

/**
 * @param {WoundLedger.Command} command
 * @param {string[]} types
 * @param {string[]} fields Besides those of every command.
 */
export function isPlain(command, types, fields) {
  const allowed = ["type", "id", "secret", ...fields];
  return types.includes(command.type) && Object.keys(command).every((field) => allowed.includes(field));
}
