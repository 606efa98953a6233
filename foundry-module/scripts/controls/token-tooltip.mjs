import { spoken, t } from "../base/text.mjs";
import { shownViewOf } from "../bridge/suspense.mjs";

const GAP = 8;

/** @type {HTMLElement | undefined} */
let tip;

/**
 * What a token's wounds cost, beside it. Plain HTML stays sharp at any zoom and above other tokens.
 * @param {Token} token
 */
export function showTip(token) {
  hideTip();
  const view = token.actor && shownViewOf(token.actor);
  if (!view || !canvas.app || foundry.utils.isEmpty(view.marks)) return;

  tip = document.createElement("aside");
  tip.className = "wound-ledger-tip";
  tip.role = "tooltip";
  const places = [...new Set(view.hurts.map(({ location }) => spoken(location)))];
  tip.append(
    line("header", places.join(", ") || t("Wounds")),
    ...view.summary.map((text) => line("p", text)),
  );
  document.body.append(tip);

  const board = /** @type {HTMLCanvasElement} */ (canvas.app.view).getBoundingClientRect();
  const [left, right] = [0, token.w].map((x) => token.toGlobal({ x, y: 0 }));
  const fits = board.left + right.x + GAP + tip.offsetWidth < innerWidth;
  tip.style.left = `${board.left + (fits ? right.x + GAP : left.x - GAP - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(0, Math.min(board.top + right.y, innerHeight - tip.offsetHeight))}px`;
}

export function hideTip() {
  tip?.remove();
}

/**
 * @param {string} tag
 * @param {string} textContent
 */
function line(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}
