/** The keys, and the list of them that the page shows. */

import { html, part, refill } from "./dom.mjs";

/** @import {Player} from "./player.mjs" */

/** @type {{keys: string[], shown: string, does: string, act: (player: Player) => void}[]} */
const SHORTCUTS = [
  { keys: [" ", "k"], shown: "Space", does: "Play or pause", act: (player) => player.toggle() },
  { keys: ["arrowright"], shown: "→", does: "Step forward", act: (player) => player.stepBy(1) },
  { keys: ["arrowleft"], shown: "←", does: "Step back", act: (player) => player.stepBy(-1) },
  { keys: ["n"], shown: "N", does: "Next round", act: (player) => player.roundBy(1) },
  { keys: ["p"], shown: "P", does: "Previous round", act: (player) => player.roundBy(-1) },
  { keys: ["home"], shown: "Home", does: "To the start", act: (player) => player.seek(0) },
  {
    keys: ["end"],
    shown: "End",
    does: "To the end",
    act: (player) => player.seek(player.timeline.frames.length - 1),
  },
  { keys: ["+", "="], shown: "+", does: "Faster", act: (player) => player.speedBy(1) },
  { keys: ["-"], shown: "−", does: "Slower", act: (player) => player.speedBy(-1) },
  { keys: ["v"], shown: "V", does: "The other view", act: () => part("#views [aria-pressed=false]").click() },
  {
    keys: ["d"],
    shown: "D",
    does: "The dice and the rule",
    act: () => part("[aria-current] .line")?.click(),
  },
  { keys: ["l"], shown: "L", does: "Link to this moment", act: () => part("#link").click() },
  { keys: ["?"], shown: "?", does: "This list", act: () => part("#keys").click() },
];

/** @param {Player} player */
export function mountKeyboard(player) {
  const terms = SHORTCUTS.flatMap(({ shown, does }) => [
    html("dt", {}, html("kbd", {}, shown)),
    html("dd", {}, does),
  ]);
  refill(part("#shortcuts dl"), ...terms);
  part("#keys").addEventListener("click", () => part("#shortcuts", HTMLDialogElement).showModal());

  // After a click with the mouse, Space should play, and not press that button again.
  addEventListener("click", ({ detail }) => {
    if (detail > 0) part("body > :not(dialog) :is(button, summary):focus")?.blur();
  });

  addEventListener("keydown", (event) => {
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!shortcut || belongsElsewhere(event)) return;
    event.preventDefault();
    shortcut.act(player);
  });
}

/** To the browser, or to the control that has the focus. @param {KeyboardEvent} event */
function belongsElsewhere({ key, target, altKey, ctrlKey, metaKey }) {
  const owners = key === " " ? "select, dialog, button, summary" : "select, dialog, .scores";
  return altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(owners) !== null);
}
