import { readPools } from "../../base/adapter.mjs";
import { digest, membersOf } from "../../base/commands.mjs";
import { t } from "../../base/text.mjs";
import { lastSeen } from "../../bridge/last-seen.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { queued } from "../../queue/queue.mjs";
import { submit } from "../../queue/record.mjs";

/** @type {WoundLedger.HudAction} */
export const surgeButton = { name: "surge", icon: "fa-heart-pulse", act: spendSurge };

/** @param {Actor} actor */
async function spendSurge(actor) {
  const waiting = surgesWaiting(actor);
  if ((readPools(actor).surges ?? Infinity) <= waiting)
    return ui.notifications.warn(t(waiting ? "Hud.LastSurgeWaits" : "Hud.NoSurges"));
  // Until the world shows the surge, another click means the same one, whichever GM it comes from.
  const id = ledger.ready && !waiting ? `surge.${digest(actor.uuid, lastSeen())}` : undefined;
  return submit({ type: "surge", id, target: actor.uuid });
}

/**
 * How many surges have been spent since the last rest that the sheet does not show yet.
 * @param {Actor} actor
 */
function surgesWaiting(actor) {
  const own = queued()
    .flatMap(({ command }) => membersOf(command))
    .filter(({ target }) => target === actor.uuid);
  return own
    .slice(own.findLastIndex(({ type, meant }) => type === "rest" || meant?.extended_rest) + 1)
    .filter(({ type, observed, own }) => type === "surge" && !observed && own !== false).length;
}
