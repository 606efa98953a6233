import { batchOf } from "../common.mjs";
import { isCreature, isHidden } from "../creatures.mjs";
import { lastSeen } from "../link/seen.mjs";
import { system } from "../systems/index.mjs";
import { entryFor } from "./queue.mjs";

/** On whichever client changes a sheet: the same update queues what happened. */
export function watchSheets() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if ("woundLedger" in options || !lastSeen() || !isCreature(actor)) return;
    const written = readPools(actor, changes);
    if (foundry.utils.isEmpty(written)) return;

    const id = `sheet.${foundry.utils.randomID()}`;
    const before = readPools(actor);
    const secrecy = isHidden(actor) && { secret: true };
    const explain = system().explain ?? byHand;
    const commands = explain(actor, before, { ...before, ...written }).map((command, index) => ({
      ...command,
      ...secrecy,
      // Within one update a cause is given by its place in the list.
      ...(Number.isInteger(command.cause) && { cause: `${id}.${command.cause}` }),
      id: `${id}.${index}`,
      target: actor.uuid,
    }));
    if (commands.length)
      foundry.utils.setProperty(changes, ...entryFor(batchOf(id, commands), { owner: actor.uuid }));
  });
}

/**
 * Hit points, temporary hit points and surges, as far as this actor has them.
 * @param {Actor} actor
 * @param {object} [source] Read an update's changes instead of the sheet.
 * @returns {WoundLedger.Pools}
 */
export function readPools(actor, source = actor) {
  const values = Object.entries(system().pools(actor))
    .map(([pool, path]) => [pool, foundry.utils.getProperty(source, path)])
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(values.map(([pool, value]) => [pool, Math.trunc(Number(value)) || 0]));
}

/** @type {NonNullable<WoundLedger.Adapter["explain"]>} */
function byHand(_actor, before, after) {
  const shift = (after.hp ?? 0) - (before.hp ?? 0);
  return shift ? [{ type: "adjust", shift, observed: { hp: shift } }] : [];
}
