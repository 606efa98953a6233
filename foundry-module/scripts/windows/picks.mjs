/** What waits for a click: an attacker's pick of a penalty, a surge's of what it eases, a hero's own roll. */

import { asRoll } from "../apply/cards.mjs";
import { actorOf, flaggedActors, isAttended, owns } from "../base/creatures.mjs";
import { notesOf } from "../base/flags.mjs";
import { isFlyingHere } from "../base/flying-dice.mjs";
import { isUnthrown, ownRolls, throwId } from "../base/own-rolls.mjs";
import { sentence, spoken, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { isWithheld } from "../bridge/suspense.mjs";
import { queued } from "../queue/queue.mjs";
import { once, submit } from "../queue/record.mjs";

/**
 * The choices that this user may answer, oldest first, as templates/choice.hbs shows them. A
 * connected GM may answer all; anyone else reads those of their own creatures from the actors.
 * @returns {WoundLedger.OpenChoice[]}
 */
export function openChoices() {
  const answered = waitingPicks();
  const picks = ledger.ready ? everyChoice() : ownChoices();
  const rolls = ownRolls().filter(
    (roll) => isUnthrown(roll) && !isFlyingHere(roll.card) && owns(game.user, roll.target),
  );
  return [...picks.filter(({ key }) => !answered.includes(key) && !isWithheld(key)), ...rolls.map(asChoice)];
}

/** @returns {string[]} The keys of the choices whose answer waits in the queue. */
export function waitingPicks() {
  return queued().flatMap(({ command }) => (command.type === "choose" ? command.action : []));
}

/** @param {Element} root Anything that shows templates/choice.hbs. */
export function listenForPicks(root) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-choice]"))) {
    const { choice = "", penalty = "" } = button.dataset;
    const pick = () => (penalty ? submit({ type: "choose", action: choice, penalty }) : throwDice(choice));
    button.addEventListener("click", () => once(`pick ${choice}`, pick));
  }
}

/**
 * @param {WoundLedger.OwnRoll} roll
 * @returns {WoundLedger.OpenChoice}
 */
function asChoice({ key, target, headline, steps, name, dice: [{ die }] }) {
  const formula = `${die.count > 1 ? die.count : ""}d${die.sides}`;
  return {
    key,
    target: "",
    isAttended: isAttended(target),
    title: steps.length ? `${headline} (${steps[0]})` : headline,
    offers: [{ penalty: "", effect: t("Picks.Roll", { name }), room: formula }],
  };
}

/**
 * In a message of the user's own, so that 3D dice have their colours.
 * @param {string} key
 */
async function throwDice(key) {
  const roll = ownRolls().find((each) => each.key === key && isUnthrown(each));
  if (!roll) return;
  const data = {
    _id: throwId(key),
    speaker: ChatMessage.getSpeaker({ actor: /** @type {Actor.Stored} */ (actorOf(roll.target)) }),
    flavor: foundry.utils.escapeHTML(sentence(roll.name)),
    rolls: roll.dice.flatMap(asRoll),
    sound: "sounds/dice.wav",
  };
  await ChatMessage.create(data, { keepId: true }).catch((error) => {
    if (!game.messages.has(data._id)) throw error; // Otherwise someone else clicked first.
  });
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
  return {
    key,
    target,
    isAttended: isAttended(actor?.uuid),
    title: t(`Picks.${about}`, { chooser: chooser ?? "", target, location: spoken(location ?? "") }),
    offers: offers.map(({ penalty, effect, room }) => ({
      penalty,
      effect,
      room: room == null ? "" : t(room ? "Picks.Room" : "Picks.AtCap", { room }),
    })),
  };
}
