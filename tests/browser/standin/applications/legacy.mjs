/** `foundry.appv1`: the jQuery windows that the gurps system is built on. */
/* global $ */
import { track } from "../client/activity.mjs";
import { Hooks } from "../common/hooks.mjs";
import { mergeObject } from "../common/utils.mjs";
import { FormDataExtended } from "./form-data.mjs";
import { renderTemplate } from "./handlebars.mjs";

let lastAppId = 0;

export class Application {
  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

  appId = ++lastAppId;
  _element = null;
  #rendering = Promise.resolve();

  constructor(options = {}) {
    this.options = mergeObject(this.constructor.defaultOptions, options);
    this.position = {};
  }

  static get defaultOptions() {
    return { id: "", classes: [], popOut: true, template: null, title: "", tabs: [], dragDrop: [] };
  }

  get id() {
    return this.options.id || `app-${this.appId}`;
  }

  get element() {
    return this._element ?? $(`#${this.id}`);
  }

  get template() {
    return this.options.template;
  }

  get rendered() {
    return this._element !== null;
  }

  render(force = false, options = {}) {
    this.#rendering = track(this.#rendering.then(() => this._render(force, options)).catch(reportError));
    return this;
  }

  async _render(force) {
    if (!force && !this.rendered) return;
    const data = await this.getData(this.options);
    const inner = $((await renderTemplate(this.template, data)).trim());
    const frame = `<div id="${this.id}" class="application ${this.options.classes.join(" ")}"></div>`;
    const element = this.options.popOut ? $(frame).append(inner) : inner;
    if (this.rendered) this._replaceHTML(this._element, element);
    else this._injectHTML(element);
    this.activateListeners(inner);
    Hooks.callAll(`render${this.constructor.name}`, this, inner, data);
  }

  _injectHTML(element) {
    this._element = element.appendTo("body");
  }

  _replaceHTML(old, element) {
    old.replaceWith(element);
    this._element = element;
  }

  async close() {
    this._element?.remove();
    this._element = null;
  }

  getData() {
    return {};
  }

  activateListeners() {}
  setPosition() {}
  bringToTop() {}
}

export class FormApplication extends Application {
  constructor(object = {}, options = {}) {
    super(options);
    this.object = object;
  }

  get isEditable() {
    return true;
  }

  submit() {
    return this._updateObject(new Event("submit"), new FormDataExtended(this.element.find("form")[0]).object);
  }
}
