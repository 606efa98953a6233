import { batchOf } from "../base/commands.mjs";
import { actorOf, isHidden } from "../base/creatures.mjs";
import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { once } from "../queue/record.mjs";
import { inputOf } from "./fields.mjs";

export const PARTIES = ["target", "attacker"];

/** @param {{encounter: number} | {combatant: string}} about Its secrets, or its true name. */
export function reveal(about) {
  return once(`reveal ${JSON.stringify(about)}`, async () => {
    /** @type {{amendments: WoundLedger.Command[]}} */
    const { amendments } = await ledger.send({ type: "secrets", ...about });
    if (amendments.length) await ledger.send(batchOf(foundry.utils.randomID(), amendments));
    notify("info", t(amendments.length ? "Reveal.Done" : "Reveal.Nothing"));
  });
}

/** @param {{side?: unknown, name?: unknown, alias?: unknown}} [creature] Its state, or an enrolment. */
export function hasHiddenName(creature) {
  return creature?.side === "foe" && creature.alias !== creature.name;
}

/**
 * Keep Secret ticked for as long as the form names a hidden token, which the action must not give
 * away. Once it names none, the box goes back to how the GM left it.
 * @param {HTMLElement} form
 * @param {Record<string, unknown>} [settled] Parties about whom the GM has decided already.
 */
export function followHiddenTokens(form, settled = {}) {
  const box = inputOf(form, "secret");
  let chosen = box.checked;
  box.addEventListener("input", () => (chosen = box.checked));
  const follow = () => (box.checked = chosen || namesHiddenToken(form, settled));
  for (const party of PARTIES) inputOf(form, party)?.addEventListener("input", follow);
  follow();
}

/**
 * @param {HTMLElement} form
 * @param {Record<string, unknown>} [except]
 */
export function namesHiddenToken(form, except = {}) {
  return PARTIES.some((party) => {
    const actor = actorOf(inputOf(form, party)?.value ?? "");
    return actor && actor.uuid !== except[party] && isHidden(actor);
  });
}
