import { adoptLedger } from "../apply/actors.mjs";
import { queued } from "../capture/queue.mjs";
import { once } from "../capture/record.mjs";
import { ID, membersOf, t, template } from "../common.mjs";
import { actorOf } from "../creatures.mjs";
import { DOUBTS, ledger } from "../link/ledger.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Pairing, the state of the link with what to do about it, and the queue. */
export class LinkWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-link",
    classes: ["wound-ledger"],
    tag: "form",
    window: { title: "WOUNDLEDGER.Title", icon: "fa-solid fa-link" },
    position: { width: 440 },
    form: { handler: pair },
    actions: { adopt: () => once("adopt", adoptLedger), chooseRules },
  };

  /** @override */
  static PARTS = { link: { template: template("link") } };

  /** @override */
  async _prepareContext() {
    const status = game.user.isGM ? ledger.status : "Player";
    const typed = this.rendered ? this.element.querySelector("input")?.value : "";
    return /** @type {{}} */ ({
      status,
      title: t(`Link.${status}.Title`),
      advice: t(`Link.${status}.Advice`, { reason: ledger.reason, origin: location.origin }),
      inDoubt: DOUBTS.includes(ledger.status),
      needsRules: ledger.status === "NoRules",
      isGM: game.user.isGM,
      typed,
      waiting: game.user.isGM ? queued().map(({ command }) => describe(command)) : [],
    });
  }
}

/**
 * @param {Event} _event
 * @param {HTMLFormElement} form
 */
async function pair(_event, form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const pairing = input.value.trim();
  input.value = "";
  if (pairing) await game.settings.set(ID, "pairing", pairing);
  ledger.connect();
}

/**
 * @param {Event} _event
 * @param {HTMLElement} button
 */
async function chooseRules(_event, button) {
  await game.settings.set(ID, "ruleset", button.dataset.ruleset ?? "");
}

/** @param {WoundLedger.Command} command */
function describe(command) {
  const parts = membersOf(command).map(({ type, target }) => {
    const actor = actorOf(target);
    const kind = game.i18n.has(`WOUNDLEDGER.Queue.Kind.${type}`) ? t(`Queue.Kind.${type}`) : type;
    return actor ? `${kind}: ${actor.token?.name ?? actor.name}` : kind;
  });
  return [...new Set(parts)].join(", ");
}
