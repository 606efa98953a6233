import { sentence, t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { choice, filled, flag, number, readFields, text } from "./fields.mjs";
import { FIELDS, FormWindow, PAUSE_MS, windowTemplate } from "./form-window.mjs";

/** The bridge's limit for a tables file. A far larger message would cost the connection. */
const LARGEST_FILE = 250_000;

/** Other options or tables, beside what they would do. Nothing is recorded until the GM confirms. */
export class ChangeRulesWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-change-rules",
    classes: ["wound-edit", "wound-rules"],
    window: { title: "WOUNDLEDGER.Rules.Change", icon: "fa-solid fa-scale-balanced" },
    position: { width: 900 },
    actions: { load: ChangeRulesWindow.#chooseFile },
  };

  /** @override */
  static PARTS = {
    form: { template: windowTemplate("change-rules"), templates: FIELDS },
    preview: { template: windowTemplate("rules-preview"), templates: [windowTemplate("charts")] },
    confirm: { template: windowTemplate("rules-confirm") },
  };

  /** @type {Record<string, unknown>} */
  #options = { ...ledger.rules?.options };
  /** @type {{name: string, tables: object} | null} */
  #file = null;
  /** @type {Protocol.RulesPreview | null} Null while the form has moved on from it. */
  #preview = null;
  /** Counts the form's changes, so that a late answer is not taken for that of the latest. */
  #edits = 0;
  #trySoon = foundry.utils.debounce(() => this.isOpen && this.#try(), PAUSE_MS);

  get #sections() {
    return (ledger.rules?.option_form ?? []).map((field) => ({
      fields: [{ ...inputFor(field), label: field.label || sentence(field.name ?? ""), full: true }],
      hint: field.help,
    }));
  }

  get #proposal() {
    return { options: this.#options, tables: this.#file?.tables };
  }

  /** @override */
  async context() {
    return {
      sections: filled(this.#sections, this.#options),
      file: this.#file?.name,
      preview: this.#preview,
    };
  }

  /** @override */
  opened() {
    this.element.addEventListener("input", ({ target }) => {
      const file = /** @type {HTMLInputElement} */ (target).files?.[0];
      if (file) this.guarded(() => this.#load(file));
      else this.#changed();
    });
    this.follow(["woundLedger.status"], () => this.#changed());
    this.#try();
  }

  /** @override */
  async confirm() {
    if (!this.#preview?.changes.length) return;
    await ledger.send({ type: "tables", ...this.#proposal });
    await this.close();
  }

  #changed() {
    this.#edits++;
    this.#preview = null;
    this.element.querySelector(".wound-preview")?.setAttribute("aria-busy", "true");
    this.element.querySelector("button[type=submit]")?.setAttribute("disabled", "");
    this.#trySoon();
  }

  async #try() {
    const edit = this.#edits;
    await this.guarded(async () => {
      const typed = readFields(this.element, this.#sections);
      for (const { name = "", kind } of ledger.rules?.option_form ?? [])
        this.#options[name] = typed[name] ?? (kind === "flag" ? false : ledger.rules?.options[name]);
      const preview = await ledger.send({ type: "preview_rules", ...this.#proposal });
      if (edit !== this.#edits || !this.isOpen) return;
      this.#preview = preview;
      await this.render({ parts: ["preview", "confirm"] });
    });
  }

  /** @this {ChangeRulesWindow} */
  static #chooseFile() {
    const input = /** @type {HTMLInputElement} */ (this.element.querySelector("input[type=file]"));
    // Or choosing the same file again, once it has been put right, would go unnoticed.
    input.value = "";
    input.click();
  }

  /** @param {File} file */
  async #load(file) {
    const { name, size } = file;
    if (size > LARGEST_FILE) throw new Refusal({ code: "too_large", message: t("Rules.TooLarge", { name }) });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const { tables, options } = await ledger.send({ type: "read_tables", name, content });
    this.#file = { name, tables };
    Object.assign(this.#options, options);
    await this.render({ parts: ["form"] });
    this.#changed();
  }
}

/** @param {Protocol.Field} option */
function inputFor({ name = "", kind, choices = [], min }) {
  if (kind === "flag") return flag(name);
  if (kind === "word") return choice(name, choices, { required: true });
  if (kind === "number" && !choices.length) return number(name, { min: min ?? undefined, required: true });
  /** @param {string} typed */
  const parse = (typed) => (Number.isNaN(Number(typed)) ? typed : Number(typed));
  return text(name, { parse, required: true });
}
