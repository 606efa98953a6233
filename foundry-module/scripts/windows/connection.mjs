import { adoptLedger } from "../apply/actors.mjs";
import { ruleSetOptions } from "../base/adapter.mjs";
import { membersOf } from "../base/commands.mjs";
import { actorOf, nameOf } from "../base/creatures.mjs";
import { ID } from "../base/flags.mjs";
import { t, template } from "../base/text.mjs";
import { DOUBTS, ledger } from "../bridge/ledger.mjs";
import { additions, adoptTables, declineTables, isOnOffer } from "../bridge/newer-tables.mjs";
import { PairRequest } from "../bridge/pair-request.mjs";
import { mismatch } from "../bridge/pairing.mjs";
import { queued } from "../queue/queue.mjs";
import { once } from "../queue/record.mjs";
import { forgetRefused, refused } from "../queue/refused.mjs";
import { retry } from "./refused.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Pairing afresh may cure these. */
const UNLINKED = ["Unpaired", "BadPairing", "WrongToken", "Origin", "NotRunning", "Insecure", "HostAway"];

/** @type {ConnectionWindow | undefined} */
let shown;

export const openConnection = () => (shown ??= new ConnectionWindow()).render({ force: true });
export const refreshConnection = () => shown?.rendered && shown.refresh();

/** The light's one click: a GM who has no key that works asks for one at once. */
export async function openToPair() {
  const opened = await openConnection();
  if (game.user.isGM && ["Unpaired", "WrongToken"].includes(ledger.status)) await opened.askToPair();
}

/** Pairing, the state of the connection with what to do about it, and the queue. */
class ConnectionWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-link",
    classes: ["wound-ledger"],
    tag: "form",
    window: { title: "WOUNDLEDGER.Title", icon: "fa-solid fa-link" },
    position: { width: 440 },
    form: { handler: ConnectionWindow.#pair },
    actions: {
      adopt: () => once("adopt", adoptLedger),
      adoptTables: () => once("adoptTables", adoptTables),
      declineTables,
      chooseRules,
      ask: ConnectionWindow.#ask,
      retry: ConnectionWindow.#retry,
      discard: ConnectionWindow.#discard,
    },
  };

  /** @override */
  static PARTS = { connection: { template: template("connection") } };

  /** Kept here, since the window is drawn anew whenever the link or the queue changes. */
  #typed = "";
  /** Why the pairing string that was typed last has not been taken. */
  #problem = "";
  /** @type {PairRequest | null} */
  #request = null;

  async askToPair() {
    if (this.#request?.isUnderWay) return;
    try {
      this.#request = new PairRequest(() => {
        if (this.#request?.stage === "Allowed") ledger.connect();
        refreshConnection();
      });
    } catch {
      this.#problem = t("Pair.BadPort");
    }
    await this.render();
  }

  refresh() {
    const isDone = this.#request?.stage === "Allowed" && ledger.ready && !mismatch(ledger.release);
    // An earlier pairing, or another GM's tab, may have begun to work meanwhile.
    if (ledger.ready) this.#withdraw();
    return isDone ? this.close() : this.render();
  }

  /** @override */
  async _prepareContext() {
    const status = game.user.isGM ? ledger.status : "Player";
    const request = this.#request?.stage === "Allowed" ? null : this.#request;
    const words = request ? `Pair.${request.stage}` : `Link.${status}`;
    return /** @type {{}} */ ({
      status,
      title: t(`${words}.Title`),
      advice: t(`${words}.Advice`, { reason: (request ?? ledger).reason, origin: location.origin }),
      code: request?.code,
      page: request?.page,
      canAsk: UNLINKED.includes(status) && !request?.isUnderWay,
      mismatch: ledger.ready ? mismatch(ledger.release) : "",
      inDoubt: DOUBTS.includes(ledger.status),
      ruleSets: ledger.status === "NoRules" ? ruleSetOptions() : [],
      additions: additions(),
      isOnOffer: isOnOffer(),
      isGM: game.user.isGM,
      problem: this.#problem,
      refused: refused().map(({ command, reason }) => ({ id: command.id, what: describe(command), reason })),
      waiting: game.user.isGM ? queued().map(({ command }) => describe(command)) : [],
    });
  }

  /** @override */
  async _onRender() {
    const input = this.element.querySelector("input");
    if (!input) return;
    input.value = this.#typed;
    input.addEventListener("input", () => (this.#typed = input.value));
  }

  /** @override */
  _onClose() {
    this.#typed = this.#problem = "";
    this.#withdraw();
  }

  #withdraw() {
    this.#request?.withdraw();
    this.#request = null;
  }

  /** @this {ConnectionWindow} */
  static #ask() {
    return this.askToPair();
  }

  /** @this {ConnectionWindow} */
  static #pair() {
    const text = this.#typed.trim();
    if (!text) return ledger.connect();
    this.#withdraw();
    return once("pair", async () => {
      const failure = await ledger.pair(text);
      this.#problem = failure
        ? t("Link.Kept", { why: t(`Link.${failure.status}.Title`), reason: failure.reason ?? "" })
        : "";
      if (!failure) this.#typed = "";
      await this.render();
    });
  }

  /**
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #retry(_event, button) {
    return retry(button.dataset.id ?? "");
  }

  /**
   * @this {ConnectionWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static async #discard(_event, button) {
    await forgetRefused(button.dataset.id ?? "");
    await this.render();
  }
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
  const parts = membersOf(command)
    .flatMap(byWhatMoved)
    .map(({ type, target }) => {
      const actor = actorOf(target);
      const kind = game.i18n.has(`WOUNDLEDGER.Queue.Kind.${type}`) ? t(`Queue.Kind.${type}`) : type;
      return actor ? `${kind}: ${nameOf(actor)}` : kind;
    });
  return [...new Set(parts)].join(", ");
}

/**
 * Only the ledger knows which actions a sheet's change amounts to, so the list names what moved.
 * @param {WoundLedger.Command} command
 */
function byWhatMoved({ type, target, observed, meant }) {
  if (type !== "sheet") return [{ type, target }];
  if (meant?.extended_rest) return [{ type: "rest", target }];
  const kinds = observed?.surges < 0 ? ["surge", ...(observed.hp ? ["adjust"] : [])] : ["adjust"];
  return kinds.map((type) => ({ type, target }));
}
