/** What a creature's owner may do about its conditions: try an impaired joint, and stand up. */

import { owns } from "../../base/creatures.mjs";
import { t, word } from "../../base/text.mjs";
import { viewOf } from "../../bridge/views.mjs";
import { isPlain } from "../../queue/permissions.mjs";
import { attempt, once, record, submit } from "../../queue/record.mjs";
import { conditionsIn } from "./effects.mjs";

/**
 * @param {Actor} actor
 * @returns {WoundLedger.Button[]}
 */
export function jointButtons(actor) {
  const impaired = (viewOf(actor)?.hurts ?? []).filter(({ condition }) => condition === "impaired");
  return [...new Set(impaired.map(({ location }) => location))].map((location) => ({
    name: "check",
    icon: "fa-solid fa-bone",
    label: t("Gurps.UseJoint", { place: word(location).toLowerCase() }),
    onClick: () =>
      once(`check ${actor.uuid} ${location}`, () => submit({ type: "check", target: actor.uuid, location })),
    forPlayers: true,
  }));
}

/** Any other effect of ours that a player removes is put back. */
export function watchStandingUp() {
  if (game.user.isGM) return;
  Hooks.on("preDeleteActiveEffect", (effect) => {
    if (conditionsIn([effect]).some(({ condition }) => condition === "prone"))
      attempt(record({ type: "treat", target: effect.parent?.uuid, condition: "prone" }));
  });
}

/**
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
export function allowsAsOwner(user, command) {
  const { type, target, condition } = command;
  const isTheirsToDo = type === "check" || (type === "treat" && condition === "prone");
  return isTheirsToDo && isPlain(command, [type], ["target", "location", "condition"]) && owns(user, target);
}
