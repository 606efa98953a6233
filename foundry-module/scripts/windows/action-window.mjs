import { CorrectionWindow } from "./correction.mjs";
import { filled, inputOf, readFields } from "./fields.mjs";
import { FIELDS, PAUSE_MS, windowTemplate } from "./form-window.mjs";
import { followHiddenTokens, PARTIES } from "./secrecy.mjs";

/**
 * @typedef {object} Form
 * @property {string} headline
 * @property {string} [steps]
 * @property {import("./fields.mjs").Section[]} sections
 * @property {Record<string, any>} values
 * @property {Record<string, unknown>} [settled] Parties about whose secrecy the GM has decided already.
 */

/** An action's fields beside the preview, which follows every change. The field `type` picks the others. */
export class ActionWindow extends CorrectionWindow {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["wound-edit"], position: { width: 780 } };

  /** @override */
  static PARTS = {
    edit: { template: windowTemplate("edit"), templates: FIELDS },
    ...CorrectionWindow.PARTS,
  };

  type = "";
  /** @type {Record<string, unknown>} The fields as they were drawn. */
  drawn = {};
  /** @type {Form} */
  #form = { headline: "", sections: [], values: {} };
  /** @type {{name: string, value: string, checked: boolean}[]} What stays when the type changes. */
  #carried = [];
  #refreshSoon = foundry.utils.debounce(() => this.refresh(), PAUSE_MS);
  /** Whether the browser has refused to send the form since the last keystroke. */
  #isRefused = false;

  /** @override */
  opened() {
    super.opened();
    this.element.addEventListener("invalid", () => (this.#isRefused = true), { capture: true });
    this.element.addEventListener("input", () => (this.#isRefused = false));
  }

  /** @override */
  async refresh() {
    await super.refresh();
    // A preview that was still due has wiped the complaint.
    if (this.isOpen && this.#isRefused) /** @type {HTMLFormElement} */ (this.element).checkValidity();
  }

  /** @returns {Form} For the present `type`. */
  fields() {
    return this.#form;
  }

  /** What is filled in, by field name. */
  typed() {
    return readFields(this.element, this.#form.sections);
  }

  /**
   * @override
   * @param {{parts: string[]}} [options]
   */
  async context(options) {
    if (options?.parts.includes("edit")) this.#form = this.fields();
    const { headline, steps, sections, values } = this.#form;
    const [first] = sections.flatMap(({ fields }) => fields);
    if (!sections.some(({ fields }) => fields.some(({ autofocus }) => autofocus))) first.autofocus = true;
    return { ...(await super.context()), headline, steps, sections: filled(sections, values) };
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onRender(context, options) {
    await super._onRender(context, options);
    if (!options.parts.includes("edit")) return;
    this.drawn = this.typed();
    for (const { name, ...state } of this.#carried) Object.assign(inputOf(this.element, name) ?? {}, state);
    if (inputOf(this.element, "secret")) followHiddenTokens(this.element, this.#form.settled);
    this.element.querySelector(".wound-sections")?.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      if (name === "type") this.#changeType(value);
      else this.#refreshSoon();
    });
    this.refresh();
  }

  /** @param {string} type */
  async #changeType(type) {
    const inputs = [...PARTIES, "secret"].flatMap((name) => inputOf(this.element, name) ?? []);
    this.#carried = inputs.map(({ name, value, checked }) => ({ name, value, checked }));
    await this.redraw(() => (this.type = type), "edit");
    inputOf(this.element, "type")?.focus();
  }
}
