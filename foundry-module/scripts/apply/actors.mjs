import { readPools, system } from "../base/adapter.mjs";
import { digest } from "../base/commands.mjs";
import { flagsOf, ID, notesOf, ours } from "../base/flags.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { isInSuspense, isWithheld } from "../bridge/suspense.mjs";
import { concernedActors } from "../bridge/views.mjs";
import { queuedOn } from "../queue/queue.mjs";

/** The field of `adjust` that sets each pool. */
const SETTERS = /** @type {const} */ ([
  ["hp", "set"],
  ["temp_hp", "set_temp_hp"],
]);

/**
 * Give an actor its players' view and whatever the ledger owes its sheet. The amount and the note
 * that it was paid go in one update, so a crash leaves both or neither.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileActor(actor) {
  if (!ledger.knows(actor.uuid)) return false;
  const state = ledger.combatants[actor.uuid];
  const noted = notesOf(actor);
  if (!state && !noted.view && !noted.choices?.length) return false;

  const now = state && ledger.players.combatants[actor.uuid];
  const view = now && isInSuspense(actor.uuid) ? noted.view && { ...noted.view, hp: now.hp } : now;
  const choices = Object.values(ledger.players.choices).filter(
    ({ key, chooser }) => chooser === now?.key && !isWithheld(key),
  );
  const notes = { owner: actor.uuid, paid: state?.owed ?? noted.paid, view, choices };
  const text = JSON.stringify(notes);
  const changed = text !== flagsOf(actor).notes;
  if (changed) await write(actor, text, payment(actor, notes.paid, noted.paid));
  if (state) await followSheet(actor);
  return changed;
}

/**
 * Follow a ledger that the world has not seen before. What that ledger owes was paid to some other
 * sheet, or at some other time, so it counts as settled and no hit points move.
 */
export async function adoptLedger() {
  for (const actor of concernedActors()) {
    const notes = { ...notesOf(actor), owner: actor.uuid, paid: ledger.combatants[actor.uuid]?.owed };
    await write(actor, JSON.stringify(notes));
  }
  ledger.accept();
}

/**
 * @param {Actor} actor
 * @param {string} notes As text, since Foundry would merge an object with the old one.
 * @param {Record<string, number>} [fields]
 */
async function write(actor, notes, fields) {
  await actor.update({ ...fields, flags: { [ID]: { notes } } }, ours());
}

/**
 * @param {Actor} actor
 * @param {WoundLedger.Pools} [owed]
 * @param {WoundLedger.Pools} [paid]
 */
function payment(actor, owed = {}, paid = {}) {
  const sheet = readPools(actor);
  /** @type {Record<string, number>} */
  const fields = {};
  for (const [name, path] of Object.entries(system().pools(actor))) {
    const pool = /** @type {keyof WoundLedger.Pools} */ (name);
    const due = (owed[pool] ?? 0) - (paid[pool] ?? 0);
    const value = (sheet[pool] ?? 0) + due;
    const most = system().ceilings?.(actor)[pool] ?? Infinity;
    if (due) fields[path] = pool === "hp" ? value : Math.max(0, Math.min(value, most));
  }
  return fields;
}

/**
 * With nothing owed and nothing waiting, a sheet that differs from the ledger was changed where we
 * could not see it, such as with the module off. The sheet is right.
 * @param {Actor} actor
 */
async function followSheet(actor) {
  for (const [pool, field] of SETTERS) {
    const state = ledger.combatants[actor.uuid];
    if (state?.hp == null || queuedOn(actor).length) return;
    if (!foundry.utils.objectsEqual(state.owed, notesOf(actor).paid ?? {})) return;
    const held = /** @type {WoundLedger.Pools} */ (state)[pool];
    const shown = readPools(actor)[pool];
    if (held === undefined || shown === undefined || held === shown) continue;
    const command = {
      type: "adjust",
      target: actor.uuid,
      [field]: shown,
      observed: { [pool]: shown - held },
    };
    await ledger.send({ ...command, id: `set.${digest(command, ledger.version)}` });
  }
}
