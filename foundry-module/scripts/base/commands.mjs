/**
 * Sixteen letters and digits that depend only on `parts` (64-bit FNV-1a), fit for a document's id.
 * Two tabs that write the same thing under the same id cannot make two of it.
 * @param {...unknown} parts
 */
export function digest(...parts) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(parts))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/**
 * The commands in a batch, or the command itself.
 * @param {WoundLedger.Command} command
 * @returns {WoundLedger.Command[]}
 */
export function membersOf(command) {
  return command.type === "batch" && Array.isArray(command.commands) ? command.commands : [command];
}

/**
 * @param {WoundLedger.Command} command
 * @returns {string[]} The creatures that it names.
 */
export function involved(command) {
  const named = membersOf(command).flatMap(({ target, attacker }) => [target, attacker]);
  return [...new Set(named.filter(Boolean))];
}

/**
 * Several commands as one action: recorded together, undone together, on one card.
 * @param {string} id
 * @param {WoundLedger.Command[]} commands
 * @returns {WoundLedger.Command}
 */
export function batchOf(id, commands) {
  return commands.length === 1 ? commands[0] : { type: "batch", id, commands };
}

/** @param {WoundLedger.Command} command */
export function isMarker({ type }) {
  return ["begin", "round", "turn", "end"].includes(type);
}
