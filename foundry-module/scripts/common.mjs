export const ID = "wound-ledger";

/**
 * A string from the files in lang/. The result is text: escape it before it meets markup.
 * @param {string} key
 * @param {Record<string, string | number>} [data]
 */
export function t(key, data) {
  const path = `WOUNDLEDGER.${key}`;
  return data
    ? game.i18n.format(path, /** @type {Record<string, string>} */ (data))
    : game.i18n.localize(path);
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text Notifications take markup, and this may quote a name.
 */
export function notify(level, text) {
  ui.notifications[level](foundry.utils.escapeHTML(text));
}

/** @param {string} name A name in the rules, such as "right_leg". */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name */
export function template(name) {
  return `modules/${ID}/templates/${name}.hbs`;
}

/**
 * @param {{flags: object}} document
 * @returns {WoundLedger.Flags}
 */
export function flagsOf(document) {
  return /** @type {Record<string, WoundLedger.Flags>} */ (document.flags)[ID] ?? {};
}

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
