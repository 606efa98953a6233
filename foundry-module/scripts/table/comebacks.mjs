/** A command that was refused late comes back to its GM: in its form, filled in, wherever one fits. */

import { once, submit } from "../capture/record.mjs";
import { refused } from "../capture/refused.mjs";
import { t } from "../common.mjs";
import { reopenRefused } from "../windows/index.mjs";

/** @param {() => unknown} showList For the commands that no form fits. */
export function startComebacks(showList) {
  // Those from before a reload wait behind the light.
  let known = refused();
  Hooks.on("woundLedger.queue", () => {
    const fresh = refused().filter(({ order }) => !known.some((each) => each.order === order));
    known = refused();
    fresh.forEach(async (each) => (await reopen(each)) || showList());
  });
}

/** @param {string} id The command's. It is sent as it was, if no form fits it. */
export async function retry(id) {
  const kept = refused().find(({ command }) => command.id === id);
  if (kept && !(await reopen(kept))) await once(`retry ${id}`, () => submit(kept.command));
}

/** @param {WoundLedger.Refused} kept */
function reopen({ command, reason }) {
  return reopenRefused(command, reason || t("Queue.RefusedLate"));
}
