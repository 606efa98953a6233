import { flagsOf, involved } from "../common.mjs";
import { actorOf, notesOf } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { fitsItsDocument, isFromTheTracker } from "./judge.mjs";
import { dequeue, enqueue, entriesOf, queued } from "./queue.mjs";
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
 * A deletion that was called off, or that of a creature which the ledger never came to know.
 * @param {WoundLedger.Command} command
 */
export function retiresNobody({ type, id, target }) {
  const isOurs = type === "retire" && String(id).startsWith("deleted.");
  return isOurs && (Boolean(actorOf(target)) || !(target in ledger.combatants));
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
    .flatMap(entriesOf)
    .filter(({ command }) => isFromTheTracker(command))
    .map((entry) => ({ ...entry, by: String(entry.carrier.id) }));
  enqueue(...entries).then(() => Promise.all(entries.map(dequeue)));
}

/**
 * Commands that wait on a token or a message would vanish with it.
 * @param {Actor | ChatMessage} carrier
 */
function takeOver(carrier) {
  enqueue(...entriesOf(carrier).filter(fitsItsDocument));
}
