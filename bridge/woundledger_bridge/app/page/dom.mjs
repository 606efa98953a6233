/** Filling the page's templates, and saying how a click went. Strings only ever become text. */

/** @typedef {() => Promise<{message: string} | void>} Work */

/** @type {Map<string, string>} */
const drawn = new Map();

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/**
 * A copy of a template. An element that is given no text or no work is left out.
 * @param {string} id
 * @param {Record<string, string | null>} texts For each `data-text`.
 * @param {Record<string, Work | undefined>} clicks For each `data-click`.
 * @returns {HTMLElement}
 */
export function filled(id, texts, clicks) {
  const copy = byId(id).content.firstElementChild.cloneNode(true);
  for (const element of copy.querySelectorAll("[data-text], [data-click]")) {
    const [text, work] = [texts[element.dataset.text], clicks[element.dataset.click]];
    if (text) element.textContent = text;
    else if (work) onClick(element, work);
    else element.remove();
  }
  return copy;
}

/**
 * Replaces an element's children only if their source has changed, so that a click under way is not lost.
 * @param {string} id
 * @param {unknown} source What the children were made from.
 * @param {HTMLElement[]} children
 * @returns {boolean} Whether it did.
 */
export function redraw(id, source, children) {
  if (drawn.get(id) === JSON.stringify(source)) return false;
  drawn.set(id, JSON.stringify(source));
  byId(id).replaceChildren(...children);
  return true;
}

/**
 * @param {HTMLElement} control
 * @param {Work} work
 */
export function onClick(control, work) {
  control.addEventListener("click", async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    await reporting(control, work);
    control.ariaBusy = null;
  });
}

/**
 * Puts the outcome in the `output` of an element's section.
 * @param {HTMLElement} near
 * @param {Work} work
 */
export async function reporting(near, work) {
  const output = /** @type {HTMLOutputElement} */ (near.closest("section")?.querySelector("output"));
  try {
    Object.assign(output, { className: "", value: (await work())?.message ?? "" });
  } catch (error) {
    Object.assign(output, { className: "failed", value: /** @type {Error} */ (error).message });
  }
}

/**
 * Shows a dialog, and tells whether it was confirmed.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
export function confirmed(id) {
  const dialog = byId(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** @param {string} time */
export function spoken(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
