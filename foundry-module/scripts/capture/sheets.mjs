import { readPools, system } from "../base/adapter.mjs";
import { batchOf } from "../base/commands.mjs";
import { isCreature, isHidden } from "../base/creatures.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { queueFlag } from "../queue/queue.mjs";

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
      foundry.utils.setProperty(changes, ...queueFlag(batchOf(id, commands), { owner: actor.uuid }));
  });
}

/** @type {NonNullable<WoundLedger.Adapter["explain"]>} */
function byHand(_actor, before, after) {
  const shift = (after.hp ?? 0) - (before.hp ?? 0);
  return shift ? [{ type: "adjust", shift, observed: { hp: shift } }] : [];
}
