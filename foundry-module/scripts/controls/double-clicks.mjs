/** One gesture acts once, on every button of ours: in windows, on cards and on the HUD. */

const OUR_BUTTONS = ":is(.wound-ledger, .wound-ledger-card) button, [data-wound-ledger], #wound-ledger-light";

/**
 * By the second half of a double click another button may lie under the pointer: the next pick, a new
 * preview's Confirm, or whatever the window covered. A key that is held down is the same mistake.
 */
export function ignoreDoubleClicks() {
  let beganOnOurs = false;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (event.detail === 1) beganOnOurs = isWithin(event, OUR_BUTTONS);
    else if (event.detail > 1 && (beganOnOurs || isWithin(event, OUR_BUTTONS))) swallow(event);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.repeat && event.key === "Enter" && isWithin(event, `${OUR_BUTTONS}, .wound-ledger`))
      swallow(event);
  };
  window.addEventListener("click", onClick, { capture: true });
  window.addEventListener("keydown", onKey, { capture: true });
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function isWithin({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}
