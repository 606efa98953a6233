import { involved } from "../base/commands.mjs";
import { flagsOf, notesOf } from "../base/flags.mjs";
import { fitsItsDocument, isFromTheTracker } from "../queue/permissions.mjs";
import { dequeue, enqueue, queued, queuedOn } from "../queue/queue.mjs";
import { attempt, record } from "../queue/record.mjs";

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
    if (!token.actorLink && token.actor) retire(token.actor);
  });
  Hooks.on("preDeleteActor", retire);
  Hooks.on("preUpdateCombat", takeOverMarkers);
  Hooks.on("preDeleteCombat", takeOverMarkers);
  Hooks.on("deleteChatMessage", (message, _options, userId) => {
    if (userId === game.user.id) takeOver(message);
  });
}

/**
 * The writer would notice by itself, but only after all that waits.
 * @param {Actor} actor
 */
function retire(actor) {
  takeOver(actor);
  if (!notesOf(actor).owner && !queued().some(({ command }) => involved(command).includes(actor.uuid)))
    return;
  const id = `deleted.${foundry.utils.randomID()}`;
  attempt(record({ type: "retire", id, target: actor.uuid, secret: false }));
}

/** The turns that players have reported are judged by the tracker, so they are judged before it changes. */
function takeOverMarkers() {
  const entries = game.users
    .filter((user) => !user.isGM)
    .flatMap(queuedOn)
    .filter(({ command }) => isFromTheTracker(command))
    .map((entry) => ({ ...entry, by: String(entry.carrier.id) }));
  enqueue(...entries).then(() => Promise.all(entries.map(dequeue)));
}

/**
 * Commands that wait on a token or a message would vanish with it.
 * @param {Actor | ChatMessage} carrier
 */
function takeOver(carrier) {
  enqueue(...queuedOn(carrier).filter(fitsItsDocument));
}
