import { template } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** A burst of updates, or of keystrokes, is answered once. */
export const PAUSE_MS = 120;

/**
 * Foundry lists a window only once it is drawn, which is too late for a double click.
 * @type {Map<string, FormWindow>}
 */
const shown = new Map();

/** @param {string} name */
export const windowTemplate = (name) => template(`windows/${name}`);

/** The partials that draw a form. */
export const FIELDS = ["fields", "options"].map(windowTemplate);

/** What all our windows share. Each is a form, since Foundry leaves Tab and Space alone only inside one. */
export class FormWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  /**
   * @override
   * @type {Record<string, any>}
   */
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["wound-ledger", "wound-window"],
    form: { handler: FormWindow.#submit },
  };

  #busy = false;
  #opener = document.activeElement;
  #closing = new AbortController();

  /** Open this window, or raise the one that is already open for the same thing. */
  async show() {
    const twin = shown.get(this.id);
    if (twin?.rendered) twin.bringToFront();
    if (twin) return twin;
    shown.set(this.id, this);
    return this.render({ force: true }).catch((error) => {
      shown.delete(this.id);
      throw error;
    });
  }

  /** Unlike `rendered`, this holds while the window is being drawn again. */
  get isOpen() {
    return shown.get(this.id) === this;
  }

  /** What Enter and the main button do. A Refusal is shown in the form, which keeps what was typed. */
  async confirm() {}

  /**
   * @param {{parts: string[]}} [_options] What is about to be drawn.
   * @returns {Promise<object>}
   */
  async context(_options) {
    return {};
  }

  /** Called once the window is on the page. */
  opened() {}

  /**
   * Answer hooks for as long as the window is open.
   * @param {string[]} hooks
   * @param {() => unknown} answer
   */
  follow(hooks, answer) {
    const listener = foundry.utils.debounce(() => this.isOpen && answer(), PAUSE_MS);
    for (const hook of hooks) this.listen(hook, listener);
  }

  /**
   * The same for every call of a hook, at once.
   * @param {string} name
   * @param {(...args: any[]) => void} listener
   */
  listen(name, listener) {
    const hook = /** @type {Hooks.HookName} */ (name);
    const id = Hooks.on(hook, listener);
    this.#closing.signal.addEventListener("abort", () => Hooks.off(hook, id));
  }

  /**
   * Run work that the ledger may refuse, and show its reason.
   * @param {() => Promise<unknown>} work
   */
  async guarded(work) {
    try {
      this.complain("");
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.complain(error.message);
    }
  }

  /** @param {string} text */
  complain(text) {
    this.element?.querySelector(".wound-problem")?.replaceChildren(text);
  }

  /** The browser says nothing at all about a field that is folded away. */
  #explainInvalid() {
    const field = /** @type {HTMLInputElement} */ (this.element.querySelector(":is(input, select):invalid"));
    field.closest("details")?.setAttribute("open", "");
    this.complain(`${field.labels?.[0]?.textContent ?? field.ariaLabel}: ${field.validationMessage}`);
  }

  /** A window grows downwards when a section unfolds or an error appears, and Foundry does not notice. */
  #keepOnScreen() {
    const observer = new ResizeObserver(() => {
      const { top, bottom } = this.element.getBoundingClientRect();
      if (bottom > innerHeight) this.setPosition({ top: Math.max(0, top - (bottom - innerHeight)) });
    });
    observer.observe(this.element);
    this.#closing.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @this {FormWindow} */
  static async #submit() {
    if (this.#busy) return;
    this.#busy = true;
    await this.guarded(() => this.confirm()).finally(() => (this.#busy = false));
  }

  /**
   * @override
   * @param {any} options
   */
  async _prepareContext(options) {
    return /** @type {any} */ (await this.context(options));
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    shown.set(this.id, this); // Foundry's settings open a window without `show`.
    Object.assign(this.element, { ariaLabel: this.title, autocomplete: "off" });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      // Foundry would close every other window with it.
      event.stopPropagation();
      this.close();
    });
    this.element.addEventListener("invalid", () => this.#explainInvalid(), { capture: true });
    this.#keepOnScreen();
    /** @type {HTMLElement | null} */ (this.element.querySelector("[autofocus]"))?.focus();
    this.opened();
  }

  /**
   * @override
   * @param {any} options
   */
  _onClose(options) {
    super._onClose(options);
    this.#closing.abort();
    shown.delete(this.id);
    // The button that opened this window may have been drawn anew meanwhile.
    const opener = this.#opener?.ownerDocument.getElementById(this.#opener.id) ?? this.#opener;
    if (document.activeElement === document.body) /** @type {HTMLElement | null} */ (opener)?.focus();
  }
}
