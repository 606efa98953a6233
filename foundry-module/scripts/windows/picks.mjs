/** Open choices: the attacker picks a penalty, and whoever spends a surge picks what it eases. */

import { actorOf, flaggedActors, owns } from "../base/creatures.mjs";
import { notesOf } from "../base/flags.mjs";
import { spoken, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { queued } from "../queue/queue.mjs";
import { once, submit } from "../queue/record.mjs";

/**
 * The choices that this user may answer, oldest first, as templates/choice.hbs shows them. A
 * connected GM may answer all; anyone else reads those of their own creatures from the actors.
 * @returns {WoundLedger.OpenChoice[]}
 */
export function openChoices() {
  const answered = waitingPicks();
  return (ledger.ready ? everyChoice() : ownChoices()).filter(({ key }) => !answered.includes(key));
}

/** @returns {string[]} The keys of the choices whose answer waits in the queue. */
export function waitingPicks() {
  return queued().flatMap(({ command }) => (command.type === "choose" ? command.action : []));
}

/** @param {Element} root Anything that shows templates/choice.hbs. */
export function listenForPicks(root) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-choice]"))) {
    const { choice = "", penalty = "" } = button.dataset;
    const pick = () => submit({ type: "choose", action: choice, penalty });
    button.addEventListener("click", () => once(`pick ${choice}`, pick));
  }
}

function everyChoice() {
  const pending = ledger.pending.map(({ action, target, chooser, location, offers }) => {
    // Under the players' key, an answer that waits is recognised by every tab, connected or not.
    const key = ledger.players.choices[action]?.key ?? action;
    const choice = { key, target: ledger.combatants[target]?.label ?? target, location, offers };
    const actor = action in ledger.players.choices ? actorOf(chooser ?? "") : undefined;
    return described(choice, ledger.combatants[chooser ?? ""]?.label, actor);
  });
  // Players, who know of no secret wound, can have a choice that the GM's own view has not.
  const theirs = Object.values(ledger.players.choices).map(({ key }) => key);
  const isTheirsAlone = (/** @type {WoundLedger.OpenChoice} */ { key }) =>
    theirs.includes(key) && !pending.some((choice) => choice.key === key);
  return [...pending, ...ownChoices().filter(isTheirsAlone)];
}

/** The choices of this user's creatures, as players see them. */
export function ownChoices() {
  return flaggedActors()
    .filter((actor) => actor.isOwner)
    .flatMap((actor) => {
      const { view, choices = [] } = notesOf(actor);
      return choices.map((choice) => described(choice, view?.name, actor));
    });
}

/**
 * @param {Omit<Protocol.SeenChoice, "chooser">} choice
 * @param {string | undefined} chooser
 * @param {Actor | undefined} actor The chooser, if its players can see this choice.
 * @returns {WoundLedger.OpenChoice}
 */
function described({ key, target, location, offers }, chooser, actor) {
  const about = !location ? "Surge" : chooser ? "Hit" : "HitByNobody";
  const isAttended = game.users.some((user) => user.active && !user.isGM && owns(user, actor?.uuid));
  return {
    key,
    target,
    isAttended,
    title: t(`Picks.${about}`, { chooser: chooser ?? "", target, location: spoken(location ?? "") }),
    offers: offers.map(({ penalty, effect, room }) => ({
      penalty,
      effect,
      room: room == null ? "" : t(room ? "Picks.Room" : "Picks.AtCap", { room }),
    })),
  };
}
