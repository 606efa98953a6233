import { readPools, system } from "../base/adapter.mjs";
import { isCreature, isHidden } from "../base/creatures.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { queueFlag } from "../queue/queue.mjs";

const POOLS = /** @type {const} */ (["hp", "temp_hp", "surges"]);

/** On whichever client changes a sheet: the same update queues the change, for the ledger to interpret. */
export function watchSheets() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if ("woundLedger" in options || !lastSeen() || !isCreature(actor)) return;
    const written = readPools(actor, changes);
    if (foundry.utils.isEmpty(written)) return;

    const before = readPools(actor);
    const after = { ...before, ...written };
    const [hp, temp_hp, surges] = POOLS.map((pool) => (after[pool] ?? 0) - (before[pool] ?? 0));
    const meant = system().takeIntention?.(actor);
    // The ledger counts the surges that are spent, and not those that a sheet is given.
    if (!hp && !temp_hp && surges >= 0 && !meant) return;

    const command = {
      type: "sheet",
      id: `sheet.${foundry.utils.randomID()}`,
      target: actor.uuid,
      observed: { hp, temp_hp, surges },
      after,
      max_hp: system().ceilings?.(actor).hp ?? null,
      meant: meant ?? {},
      secret: isHidden(actor),
    };
    foundry.utils.setProperty(changes, ...queueFlag(command, { owner: actor.uuid }));
  });
}
