/**
 * Who may have what recorded. Nothing inside an entry is believed: what counts is the document that
 * it lies on, because Foundry's server decides who may write there.
 */

import { membersOf } from "../common.mjs";
import { actorOf } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { system } from "../systems/index.mjs";
import { isTrackerMarker } from "./tracker.mjs";

const SHEET_FIELDS = [
  "type",
  "id",
  "target",
  "secret",
  "observed",
  "cause",
  "healing",
  "hp",
  "shift",
  "set",
  "temp_hp",
  "set_temp_hp",
];
const BLOW_FIELDS = ["type", "id", "target", "secret", "attacker", "critical"];

/** @param {import("./queue.mjs").Entry} entry */
export async function mayRecord(entry) {
  const { carrier, command } = entry;
  if (!(carrier instanceof User)) return fitsItsDocument(entry);
  return (
    carrier.isGM ||
    isTrackerMarker(command) ||
    system().allows?.(carrier, command) ||
    mayAsk(carrier, command)
  );
}

/**
 * A sheet may report only on itself, and a message only its author's attacks, without dice or picks.
 * @param {import("./queue.mjs").Entry} entry
 */
export function fitsItsDocument({ carrier, command }) {
  return membersOf(command).every((member) => {
    if (!(carrier instanceof ChatMessage))
      return isPlain(member, ["adjust", "surge"], SHEET_FIELDS) && member.target === carrier.uuid;
    const { author } = carrier;
    const isTheirs = !member.attacker || author?.isGM || (author && owns(author, member.attacker));
    return isPlain(member, ["hit", "miss"], BLOW_FIELDS) && isTheirs;
  });
}

/** @param {unknown} name An action's id, or the opaque key by which players know its choice. */
export function choiceMeant(name) {
  return ledger.pending.find(({ action }) => action === name || ledger.players.choices[action]?.key === name);
}

/**
 * A player may answer their own choices, and say that their own surge was lost or given away.
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
async function mayAsk(user, command) {
  if (isPlain(command, ["choose"], ["type", "id", "action", "penalty"])) {
    const open = choiceMeant(command.action);
    // An answer to a choice that is no longer open is dropped unread.
    return open
      ? open.action in ledger.players.choices && owns(user, open.chooser)
      : typeof command.action === "string";
  }
  const isLoss =
    isPlain(command, ["amend"], ["type", "id", "action", "changes"]) &&
    JSON.stringify(command.changes) === '{"lost":true}';
  const isGift =
    isPlain(command, ["surge"], ["type", "id", "target", "secret", "own", "healing"]) &&
    command.own === false &&
    command.healing === 0;
  const action = isLoss ? command.action : isGift && Number(/^gift\.(\d+)$/.exec(command.id)?.[1]);
  if (!action) return false;
  const [row] = await ledger.history({ action });
  return row.type === "surge" && row.stands && row.command.own !== false && owns(user, row.command.target);
}

/**
 * @param {WoundLedger.Command} command
 * @param {string[]} types
 * @param {string[]} fields
 */
function isPlain(command, types, fields) {
  return types.includes(command.type) && Object.keys(command).every((field) => fields.includes(field));
}

/**
 * @param {User} user
 * @param {string | null} uuid
 */
function owns(user, uuid) {
  return Boolean(uuid && actorOf(uuid)?.testUserPermission(user, "OWNER"));
}
