/**
 * Ongoing damage belongs to no hit, but reaches the sheet just as a hit's damage does. The system posts
 * a report of it, and then either applies it at once or offers buttons on that report.
 */

const REPORT = "dot-report";

/** Whether this tab's last deed was to post such a report, or to click on one. */
let isReported = false;

export function watchOngoingDamage() {
  Hooks.on("preCreateChatMessage", ({ content }) => {
    if (isOngoingReport(content)) isReported = true;
  });
  /** @param {Event} event */
  const noteClick = ({ target }) => {
    // A message's menu has the same buttons, and the click that opened it has been noted.
    if (!(target instanceof Element) || target.closest("#context-menu")) return;
    isReported = Boolean(target.closest("[data-message-id]")?.querySelector(`.${REPORT}`));
  };
  for (const type of ["click", "contextmenu"]) window.addEventListener(type, noteClick, { capture: true });
}

/** @param {string} content */
export function isOngoingReport(content) {
  return content.includes(REPORT);
}

/** Whether the damage that is being applied now is ongoing damage. A report explains one amount. */
export function takeOngoingReport() {
  const was = isReported;
  isReported = false;
  return was;
}
