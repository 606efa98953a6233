import { strict } from "../common/strict.mjs";

const element = document.getElementById("tooltip");

/** `data-tooltip` is a string's key or markup; `data-tooltip-text` is plain text. */
export const tooltip = strict("game.tooltip", {
  activate(anchor, { text = anchor.dataset.tooltipText, html, cssClass = "" } = {}) {
    if (html instanceof Node) element.replaceChildren(html);
    else if (text) element.textContent = text;
    else element.innerHTML = html ?? game.i18n.localize(anchor.dataset.tooltip || anchor.ariaLabel);
    const { left, bottom } = anchor.getBoundingClientRect();
    Object.assign(element, { hidden: false, className: cssClass });
    const top = Math.min(bottom + 6, innerHeight - element.offsetHeight);
    Object.assign(element.style, { left: `${Math.min(left, innerWidth - 200)}px`, top: `${top}px` });
  },

  deactivate() {
    element.hidden = true;
  },
});

const hasTooltip = ({ target }) =>
  target instanceof Element && target.matches("[data-tooltip], [data-tooltip-text]");

document.addEventListener(
  "pointerenter",
  (event) => hasTooltip(event) && tooltip.activate(event.target),
  true,
);
document.addEventListener("pointerleave", (event) => hasTooltip(event) && tooltip.deactivate(), true);
document.addEventListener("click", tooltip.deactivate, true);
