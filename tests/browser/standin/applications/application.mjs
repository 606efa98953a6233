import { track } from "../client/activity.mjs";
import { Hooks } from "../common/hooks.mjs";
import { html } from "../common/html.mjs";
import { Strict, checkKeys, fail } from "../common/strict.mjs";
import { Semaphore, mergeObject } from "../common/utils.mjs";
import { FormDataExtended } from "./form-data.mjs";

const STATES = { CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
const WINDOW_KEYS =
  "frame positioned title icon controls minimizable resizable contentTag contentClasses".split(" ");

/** The open applications by id. */
export const instances = new Map();

let lastAppId = 0;
let topLayer = 100;

export class ApplicationV2 extends Strict {
  static RENDER_STATES = STATES;

  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", contentTag: "section", contentClasses: [] },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #state = STATES.NONE;
  #turns = new Semaphore(1);
  #events = new EventTarget();

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    checkKeys("an application's window", this.options.window, WINDOW_KEYS);
    this.position = { ...this.options.position };
  }

  /** Merges the defaults of the whole class chain. Lists of classes add up. */
  _initializeApplicationOptions(given) {
    const layers = [...this.#classChain().filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"))]
      .reverse()
      .map((type) => type.DEFAULT_OPTIONS)
      .concat(given);
    const options = layers.reduce((merged, layer) => mergeObject(merged, layer), {
      uniqueId: `${++lastAppId}`,
    });
    return { ...options, classes: layers.flatMap(({ classes = [] }) => classes) };
  }

  #classChain() {
    const chain = [];
    for (let type = this.constructor; type !== Strict; type = Object.getPrototypeOf(type)) chain.push(type);
    return chain;
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.#element?.closest("form") ?? this.#element?.querySelector("form.window-content") ?? null;
  }

  get window() {
    const part = (name) => this.#element?.querySelector(`.window-${name}`);
    return { header: part("header"), title: part("title"), content: part("content") };
  }

  get hasFrame() {
    return this.options.window.frame;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  addEventListener(...args) {
    this.#events.addEventListener(...args);
  }

  render(options = {}) {
    const given = typeof options === "boolean" ? { force: options } : { ...options };
    return track(this.#turns.add(() => this.#render(given)));
  }

  async #render(options) {
    options.isFirstRender = this.#state <= STATES.NONE;
    if (options.isFirstRender && !options.force) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    this.#state = STATES.RENDERING;
    await this._preRender(context, options);
    this.#element ??= this.#frame();
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, this.hasFrame ? this.window.content : this.#element, options);
    if (options.isFirstRender) this._insertElement(this.#element);
    if (options.window?.title && this.hasFrame) this.window.title.textContent = options.window.title;
    this.#state = STATES.RENDERED;
    instances.set(this.id, this);
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.setPosition(options.position);
    if (options.force) this.bringToFront();
    for (const { name } of this.#classChain())
      Hooks.callAll(`render${name}`, this, this.#element, context, options);
    this.#events.dispatchEvent(new Event("render"));
    return this;
  }

  #frame() {
    const { tag, classes, window: frame } = this.options;
    const element = Object.assign(document.createElement(tag), { id: this.id, className: classes.join(" ") });
    if (this.hasFrame) {
      const content = document.createElement(frame.contentTag);
      content.classList.add("window-content", ...frame.contentClasses);
      const header = html`<header class="window-header">
        <i class="window-icon ${frame.icon}" aria-hidden="true"></i>
        <h1 class="window-title">${this.title}</h1>
        <button
          type="button"
          class="header-control fa-solid fa-xmark"
          data-action="close"
          aria-label="Close Window"
        ></button>
      </header>`;
      element.classList.add("application");
      element.append(header, content);
    }
    element.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form" || frame.contentTag === "form") {
      element.addEventListener("submit", (event) => track(this._onSubmitForm(this.options.form, event)));
      element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    }
    return element;
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const action = this.options.actions[target.dataset.action];
    if (target.dataset.action === "close") this.close();
    else if (action) (action.handler ?? action).call(this, event, target);
    else this._onClickAction(event, target);
  }

  _onClickAction(_event, target) {
    // A submit button needs none: the form's handler reads its action.
    if (target.type !== "submit" || !this.form)
      fail(`${this.constructor.name} has no action "${target.dataset.action}"`);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close();
  }

  _onChangeForm(form, event) {
    if (form.submitOnChange) track(this._onSubmitForm(form, event));
  }

  submit() {
    return this._onSubmitForm({ handler: this.options.form.handler }, new Event("submit"));
  }

  close(options = {}) {
    return track(this.#turns.add(() => this.#close(options)));
  }

  async #close(options) {
    if (!this.#element) return this;
    await this._preClose(options);
    this.#element.remove();
    this.#element = null;
    this.#state = STATES.CLOSED;
    instances.delete(this.id);
    this._onClose(options);
    for (const { name } of this.#classChain()) Hooks.callAll(`close${name}`, this);
    this.#events.dispatchEvent(new Event("close"));
    return this;
  }

  /** A window without a place is centred once, and is then kept on the screen. */
  setPosition(position = {}) {
    Object.assign(this.position, position);
    if (!this.#element || !this.options.window.positioned) return this.position;
    const { style } = this.#element;
    const pixels = (size) => (typeof size === "number" ? `${size}px` : "");
    Object.assign(style, { width: pixels(this.position.width), height: pixels(this.position.height) });
    const place = (at, room) => Math.clamp(at ?? room / 2, 0, Math.max(room, 0));
    this.position.left = place(this.position.left, innerWidth - this.#element.offsetWidth);
    this.position.top = place(this.position.top, innerHeight - this.#element.offsetHeight);
    Object.assign(style, { left: pixels(this.position.left), top: pixels(this.position.top) });
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topLayer;
  }

  _insertElement(element) {
    const namesake = document.getElementById(element.id);
    if (namesake) namesake.replaceWith(element);
    else document.body.append(element);
  }

  async _prepareContext() {
    return {};
  }

  _configureRenderOptions() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
}
