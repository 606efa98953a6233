/** A command that was refused late comes back to its GM: in its form, filled in, wherever one fits. */

import { t } from "../base/text.mjs";
import { drain, once, submit } from "../queue/record.mjs";
import { forgetHeard, refused } from "../queue/refused.mjs";
import { hasForm } from "./action-form.mjs";
import { HitWindow } from "./hit.mjs";

/** @param {() => unknown} showList For the commands that no form fits. */
export function reopenRefusedCommands(showList) {
  /** @param {WoundLedger.Refused} kept */
  const nameOf = ({ order, command }) => `${order} ${command.id}`;
  // Those from before a reload wait behind the light.
  const known = new Set(refused().map(nameOf));
  Hooks.on("woundLedger.queue", async () => {
    const fresh = refused()
      .map(nameOf)
      .filter((name) => !known.has(name));
    if (!fresh.length) return;
    for (const name of fresh) known.add(name);
    // This tab may be about to hear the same refusal itself.
    await drain().catch(() => {});
    await forgetHeard();
    for (const kept of refused()) if (fresh.includes(nameOf(kept)) && !(await reopen(kept))) showList();
  });
}

/** @param {string} id The command's. It is sent as it was, if no form fits it. */
export async function retry(id) {
  const kept = refused().find(({ command }) => command.id === id);
  if (kept && !(await reopen(kept))) await once(`retry ${id}`, () => submit(kept.command));
}

/** @param {WoundLedger.Refused} kept */
async function reopen({ command, reason }) {
  return hasForm(command) && new HitWindow(command, reason || t("Queue.RefusedLate")).show();
}
