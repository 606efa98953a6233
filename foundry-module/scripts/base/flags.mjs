export const ID = "wound-ledger";

/** The options that mark a write as ours, so that nothing records it. */
export const ours = () => /** @type {{}} */ ({ woundLedger: true });

/**
 * @param {{flags: object}} document
 * @returns {WoundLedger.Flags}
 */
export function flagsOf(document) {
  return /** @type {Record<string, WoundLedger.Flags>} */ (document.flags)[ID] ?? {};
}

/**
 * What the writer last noted on an actor. A pasted token carries the notes of its original, and an
 * unlinked one inherits those of its base actor: neither counts.
 * @param {Actor} actor
 * @returns {WoundLedger.Notes}
 */
export function notesOf(actor) {
  try {
    const notes = JSON.parse(flagsOf(actor).notes ?? "{}");
    return notes.owner === actor.uuid ? notes : {};
  } catch {
    // An owner can write anything there.
    return {};
  }
}
