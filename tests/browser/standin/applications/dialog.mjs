import { track } from "../client/activity.mjs";
import { html } from "../common/html.mjs";
import { fail } from "../common/strict.mjs";
import { ApplicationV2 } from "./application.mjs";
import { FormDataExtended } from "./form-data.mjs";

function contentMarkup(content = "") {
  if (typeof content === "string") return content;
  if (content.tagName !== "DIV" || content.hasAttributes())
    fail("a dialog's content element must be a bare div");
  return content.innerHTML;
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  /** Resolves to the pressed button's result or action, or to null if the dialog is dismissed. */
  static wait({ rejectClose = false, render, close, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({ ...config, submit: resolve });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(close?.(event, dialog) ?? null);
      });
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      {
        action: "no",
        label: "No",
        icon: "fa-solid fa-xmark",
        default: !yes?.default,
        callback: () => false,
        ...no,
      },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config } = {}) {
    const answer = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [answer, ...buttons] });
  }

  static input({ ok, ...config } = {}) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  async _renderHTML() {
    const { buttons, content } = this.options;
    if (!buttons?.length) fail("a dialog needs a button");
    const button = ({ action, label, icon, type = "submit" }) =>
      html`<button type="${type}" data-action="${action}">
        <i class="${icon}" aria-hidden="true"></i><span>${game.i18n.localize(label)}</span>
      </button>`;
    const form = html`<form class="dialog-form standard-form" autocomplete="off">
      <div class="dialog-content standard-form"></div>
      <footer class="form-footer">${buttons.map(button)}</footer>
    </form>`;
    form.firstElementChild.innerHTML = contentMarkup(content);
    form.querySelectorAll("footer button")[
      Math.max(
        buttons.findIndex((b) => b.default),
        0,
      )
    ].autofocus = true;
    form.addEventListener("submit", (event) => event.preventDefault());
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
  }

  _onClickAction(event, target) {
    const button = this.options.buttons.find(({ action }) => action === target.dataset.action);
    if (!button) return super._onClickAction(event, target);
    event.preventDefault();
    return track(this.#answer(button, event, target));
  }

  async #answer(button, event, target) {
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    await this.options.submit?.(result, this);
    await this.close();
  }
}
