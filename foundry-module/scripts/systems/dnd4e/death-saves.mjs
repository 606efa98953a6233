import { deathReport } from "../../capture/deaths.mjs";
import { isSystemAtWork } from "./healing.mjs";
import { numberAt } from "./stats.mjs";

const FAILED = "system.details.deathsavefail";

/** The system only counts failed death saves, and marks nobody as dead. */
export function watchDeathSaves() {
  Hooks.on("preUpdateActor", (actor, changes) => {
    const written = foundry.utils.getProperty(changes, FAILED);
    if (written === undefined) return;
    const [before, after] = [numberAt(actor, FAILED) ?? 0, Number(written)];
    const fatal = numberAt(actor, "system.details.deathsaves") || Infinity;
    const dies = after > before && after >= fatal;
    // A rest clears the count too, and that takes nothing back.
    const isTakenBack = before >= fatal && after < fatal && !isSystemAtWork(actor);
    if (dies || isTakenBack) foundry.utils.mergeObject(changes, deathReport(actor, dies));
  });
}
