import { flagsOf } from "../common.mjs";
import { notesOf } from "../creatures.mjs";
import { fitsItsDocument } from "./judge.mjs";
import { enqueue, entriesOf } from "./queue.mjs";
import { attempt, record } from "./record.mjs";

/** On a GM's tab: what it means when that GM deletes something of ours. */
export function watchDeletions() {
  // An effect taken off by hand has been treated. One that a player removes is simply put back.
  Hooks.on("preDeleteActiveEffect", (effect, options) => {
    const { placed } = flagsOf(effect);
    const actor = effect.parent;
    if (!placed || "woundLedger" in options || !(actor instanceof Actor) || !notesOf(actor).owner) return;
    for (const fields of placed.treat) attempt(record({ ...fields, type: "treat", target: actor.uuid }));
  });
  Hooks.on("preDeleteToken", (token) => {
    if (!token.actorLink && token.actor) takeOver(token.actor);
  });
  Hooks.on("deleteChatMessage", (message, _options, userId) => {
    if (userId === game.user.id) takeOver(message);
  });
}

/**
 * Commands that wait on a token or a message would vanish with it.
 * @param {Actor | ChatMessage} carrier
 */
function takeOver(carrier) {
  const entries = entriesOf(carrier).filter(fitsItsDocument);
  if (entries.length) enqueue(...entries);
}
