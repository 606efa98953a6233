/** The macro API: `game.modules.get("wound-ledger").api`. docs/module.md describes it. */

import { membersOf } from "./base/commands.mjs";
import { ledger } from "./bridge/ledger.mjs";
import { insert, record } from "./queue/record.mjs";

/** @typedef {Record<string, any>} Fields */

const ACTIONS = [
  "hit",
  "miss",
  "surge",
  "choose",
  "adjust",
  "treat",
  "rest",
  "slay",
  "revive",
  "retire",
  "turn",
  "check",
  "wait",
  "batch",
];

/** Corrections and queries make sense only against the ledger as it is now, so they never queue. */
const IMMEDIATE = ["enroll", "undo", "redo", "amend", "rewind", "state", "history", "wounds"];

/** @param {WoundLedger.Command} command */
function send(command) {
  const isAction = ACTIONS.includes(command.type) || Object.hasOwn(ledger.rules?.forms ?? {}, command.type);
  // The link is a lean one, and a macro is promised the whole state with a preview.
  const sent = withUuids(command.preview || command.expect ? { ...command, whole: true } : command);
  if (!isAction) return ledger.send(sent);
  return membersOf(sent).some((each) => each?.before != null) ? insert(sent) : record(sent);
}

/**
 * Macros may name a creature by its actor or its token.
 * @param {WoundLedger.Command} command
 * @returns {WoundLedger.Command}
 */
function withUuids(command) {
  const named = { ...command };
  for (const field of ["target", "attacker", "combatant"]) {
    const who = command[field];
    if (who instanceof Object) named[field] = ("actor" in who ? who.actor : who).uuid;
  }
  if (Array.isArray(command.commands)) named.commands = command.commands.map(withUuids);
  return named;
}

const verbs = [...ACTIONS, ...IMMEDIATE].map((type) => [
  type,
  (/** @type {Fields} */ fields = {}) => send({ ...fields, type }),
]);

export const api = Object.freeze({ send, ...Object.fromEntries(verbs) });
