import { t, template } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { currentEncounter, isInserted } from "../bridge/history.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { attempt } from "../queue/record.mjs";
import { AddWindow } from "./add.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { enrolledOptions } from "./creature-options.mjs";
import { EditWindow } from "./edit.mjs";
import { choice, filled, inputOf } from "./fields.mjs";
import { FormWindow, PAUSE_MS, windowTemplate } from "./form-window.mjs";
import { fetchPage, inOrder } from "./history-pages.mjs";
import { byEncounter } from "./history-rows.mjs";
import { listenForPicks, openChoices } from "./picks.mjs";
import { RecapWindow } from "./recap.mjs";
import { ReplayWindow } from "./replay.mjs";
import { RewindWindow } from "./rewind.mjs";
import { reveal } from "./secrecy.mjs";

/** The GM's view of the history. It asks for one page at a time, so a long campaign costs nothing. */
export class LedgerWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-history",
    window: { title: "WOUNDLEDGER.Title", icon: "fa-solid fa-book-medical", resizable: true },
    position: { width: 720, height: 680 },
    actions: {
      ...Object.fromEntries(
        ["undo", "undoAll", "redo", "rewind"].map((name) => [name, LedgerWindow.#correct]),
      ),
      edit: LedgerWindow.#edit,
      add: LedgerWindow.#add,
      rename: LedgerWindow.#rename,
      reveal: LedgerWindow.#reveal,
      older: LedgerWindow.#turnPage,
      newer: LedgerWindow.#turnPage,
      recap: () => new RecapWindow().show(),
      replay: () => new ReplayWindow().show(),
    },
  };

  /** @override */
  static PARTS = {
    filters: { template: windowTemplate("filters"), templates: [windowTemplate("options")] },
    choices: { template: windowTemplate("choices"), templates: [template("choice")], scrollable: [""] },
    history: { template: windowTemplate("history"), scrollable: [".wound-history"] },
  };

  /** @type {import("./history-pages.mjs").Filter} */
  #filter = {};
  /** @type {number[]} Where each page after the first began, down to the one on show. */
  #pageStarts = [];
  /** @type {import("./history-pages.mjs").Page} */
  #page = { rows: [], encounters: {}, older: null };
  /** @type {Record<string, string>} */
  #roster = {};
  /** @type {Map<number, number>} What has been seen to be put into the past, and before which entry. */
  #inserted = new Map();
  #options = "";
  #search = foundry.utils.debounce(() => this.#showFromTop(["history"]), PAUSE_MS);

  /** @param {string} [combatant] Show only this creature's history. */
  static async open(combatant) {
    const fresh = new LedgerWindow();
    fresh.#filter = { combatant };
    const shown = /** @type {LedgerWindow} */ (await fresh.show());
    if (shown === fresh || !combatant) return;
    [shown.#filter, shown.#pageStarts] = [fresh.#filter, []];
    await shown.#showFromTop(["filters", "history"]);
  }

  /** @override */
  opened() {
    this.listen("woundLedger.update", ({ rows }) => this.#noteInserted(rows));
    this.follow(["woundLedger.update", "woundLedger.status", "woundLedger.suspense"], () => {
      // Drawing the filters again would close the list of creatures under the GM's hand.
      const filters = JSON.stringify(enrolledOptions(this.#roster)) === this.#options ? [] : ["filters"];
      this.render({ parts: [...filters, "choices", "history"] });
    });
  }

  /**
   * @override
   * @param {{parts: string[]}} [options]
   */
  async context(options) {
    const history = await this.#history(options?.parts.includes("filters"));
    const creature = choice("combatant", enrolledOptions(this.#roster), {
      placeholder: t("History.Everyone"),
      gone: t("Form.Gone"),
    });
    const [{ fields }] = filled([{ fields: [creature] }], this.#filter);
    return { ...history, choices: openChoices(), creature: fields[0], text: this.#filter.text };
  }

  /**
   * @override
   * @param {string} part
   * @param {HTMLElement} element
   * @param {any} options
   */
  _attachPartListeners(part, element, options) {
    super._attachPartListeners(part, element, options);
    if (part === "choices") listenForPicks(element);
    if (part !== "filters") return;
    this.#options = JSON.stringify(enrolledOptions(this.#roster));
    element.addEventListener("input", () => {
      this.#readFilter();
      this.#search();
    });
  }

  /** @param {boolean} [withRoster] It grows with the campaign, so it is asked for only when it is drawn. */
  async #history(withRoster) {
    try {
      if (withRoster) this.#roster = (await ledger.send({ type: "roster" })).combatants;
      const [filter, start] = [this.#filter, this.#pageStarts.at(-1)];
      const [page, current] = await Promise.all([fetchPage(filter, start), currentEncounter()]);
      this.#noteInserted(page.rows);
      page.rows = await inOrder(page, filter, start, this.#inserted);
      this.#page = page;
      return {
        chapters: byEncounter(page, current),
        notice: page.rows.length ? "" : t(page.older ? "History.NoneSoFar" : "History.NoneAtAll"),
        page: this.#pageStarts.length + 1,
        hasNewer: this.#pageStarts.length > 0,
        hasOlder: page.older !== null,
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { notice: error.message };
    }
  }

  /** @param {Protocol.Row[]} rows */
  #noteInserted(rows) {
    for (const { number, place } of rows.filter(isInserted)) this.#inserted.set(number, place[0]);
  }

  #readFilter() {
    const [combatant, text] = ["combatant", "text"].map(
      (name) => inputOf(this.element, name).value || undefined,
    );
    [this.#filter, this.#pageStarts] = [{ combatant, text }, []];
  }

  /** @param {string[]} parts */
  async #showFromTop(parts) {
    await this.render({ parts });
    this.element?.querySelector(".wound-history")?.scrollTo({ top: 0 });
  }

  /** @param {HTMLElement} button */
  #rowAt(button) {
    const number = Number(button.closest("li")?.dataset.number);
    return this.#page.rows.find((row) => row.number === number);
  }

  /**
   * Outside a row, Undo and Redo mean the latest, and Rewind means a round.
   * @this {LedgerWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #correct(_event, button) {
    const { action: type = "", round } = button.dataset;
    const row = this.#rowAt(button);
    if (type === "rewind")
      RewindWindow.ask(round ? { type, round: Number(round) } : { type, action: row?.id });
    else if (type === "undoAll") CorrectionWindow.ask({ type: "undo", action: row?.batch });
    else CorrectionWindow.ask({ type, action: row?.id });
  }

  /**
   * @this {LedgerWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #edit(_event, button) {
    const row = this.#rowAt(button);
    if (row) EditWindow.open(row);
  }

  /**
   * @this {LedgerWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #add(_event, button) {
    const row = this.#rowAt(button);
    if (row) AddWindow.open(row);
  }

  /**
   * @this {LedgerWindow}
   * @param {Event} _event
   * @param {HTMLElement} button Of an enrolment, or of an encounter's heading.
   */
  static #reveal(_event, button) {
    const combatant = this.#rowAt(button)?.command.combatant;
    reveal(combatant ? { combatant } : { encounter: Number(button.dataset.encounter) });
  }

  /**
   * An encounter's first entry may be pages away from its heading.
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #rename(_event, button) {
    const found = ledger.history({ action: Number(button.dataset.encounter) });
    attempt(found.then(([begin]) => EditWindow.open(begin)));
  }

  /**
   * @this {LedgerWindow}
   * @param {Event} _event
   * @param {HTMLElement} button
   */
  static #turnPage(_event, button) {
    const { older } = this.#page;
    if (button.dataset.action === "newer") this.#pageStarts.pop();
    else if (older && older !== this.#pageStarts.at(-1)) this.#pageStarts.push(older);
    this.#showFromTop(["history"]);
  }
}
