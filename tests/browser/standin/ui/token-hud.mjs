import { Hooks } from "../common/hooks.mjs";
import { html } from "../common/html.mjs";
import { Strict } from "../common/strict.mjs";

const icon = (name, label) =>
  html`<button type="button" class="control-icon" aria-label="${label}">
    <i class="fa-solid fa-${name}"></i>
  </button>`;

/** The buttons around a token, opened by a right click. */
export class TokenHUD extends Strict {
  object = null;
  element = null;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.object?.actor;
  }

  get rendered() {
    return this.element !== null;
  }

  async bind(token) {
    this.object = token;
    await this.render();
  }

  async render() {
    if (!this.object) return;
    this.element?.remove();
    this.element = html`<form id="token-hud" class="placeable-hud">
      <div class="col left">${[icon("gear", "Configure"), icon("bullseye", "Target")]}</div>
      <div class="col middle"><span class="effect-control" hidden></span></div>
      <div class="col right">${[icon("user-secret", "Hide"), icon("shield-halved", "Toggle Combat")]}</div>
    </form>`;
    const { x, y, w, h } = this.object;
    this.element.style.cssText = `left: ${x}px; top: ${y}px; width: ${w}px; height: ${h}px`;
    document.getElementById("hud").append(this.element);
    Hooks.callAll("renderTokenHUD", this, this.element, this.document.toObject(), {});
  }

  async close() {
    this.element?.remove();
    this.object = this.element = null;
  }
}
