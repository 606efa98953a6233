import { actorOf, isHidden } from "../base/creatures.mjs";
import { inputOf } from "./fields.mjs";

export const PARTIES = ["target", "attacker"];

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
