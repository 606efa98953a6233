import { native } from "../client/activity.mjs";
import { html } from "../common/html.mjs";
import { checkKeys, strict } from "../common/strict.mjs";
import { escapeHTML } from "../common/utils.mjs";

const LIFETIME_MS = 5000;

/** Every notification so far, for tests. */
export const notified = [];

/** Foundry escapes only the values under `format`: the message itself is markup. */
function notify(message, type = "info", options = {}) {
  checkKeys("a notification", options, ["permanent", "localize", "format", "console", "escape", "clean"]);
  const values = Object.entries(options.format ?? {}).map(([key, value]) => [key, escapeHTML(value)]);
  const element = html`<li class="notification ${type}"></li>`;
  if (options.format) element.innerHTML = game.i18n.format(message, Object.fromEntries(values));
  else element.innerHTML = options.localize ? game.i18n.localize(message) : message;
  const remove = () => element.remove();

  document.getElementById("notifications").append(element);
  if (!options.permanent) native.setTimeout(remove, LIFETIME_MS);
  return { id: notified.push(element.textContent), message, type, remove };
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  success: (message, options) => notify(message, "success", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notification) => notification.remove(),
  clear: () => document.getElementById("notifications").replaceChildren(),
});
