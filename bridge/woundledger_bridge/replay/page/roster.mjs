/** Everyone in the scene, down the two sides of the stage. Pressing a card follows that combatant. */

import { figure, html, part, refill } from "./dom.mjs";
import { condition, isDown, spoken } from "./widgets.mjs";

/** @import {Player} from "./player.mjs" */

const ROOMY_UP_TO = 6;

/** @param {Player} player */
export function mountRosters(player) {
  /** @type {{who: Who, button: HTMLElement, shown?: Status}[]} */
  let cards = [];

  player.watch(
    () => [player.scene.cast],
    () => {
      cards = player.scene.cast.map((who) => ({ who, button: card(player, who) }));
      for (const side of ["party", "foe"]) {
        const own = cards.filter(({ who }) => player.replay.cast[who].side === side);
        const roster = part(`#${side}`);
        refill(roster, ...own.map(({ button }) => html("li", {}, button)));
        // In a duel, the field shows all that there is.
        roster.hidden = !own.length || (own.length === 1 && cards.length === 2);
        roster.classList.toggle("crowded", own.length > ROOMY_UP_TO);
      }
    },
  );

  player.watch(
    () => [player.frame, player.view, player.who],
    () => {
      for (const each of cards) {
        const { who, button } = each;
        const status = player.timeline.status(who, player.step);
        if (status !== each.shown) dress(button, (each.shown = status), player.replay.figures[status.figure]);
        button.ariaPressed = String(who === player.who);
        button.classList.toggle("active", who === player.frame.attacker || who === player.frame.target);
      }
      if (player.acted)
        cards.filter(({ button }) => button.matches(".active")).forEach(({ button }) => reveal(button));
    },
  );
}

/** @param {Player} player @param {Who} who */
function card(player, who) {
  const { side } = player.replay.cast[who];
  const button = html("button.member", { type: "button", "data-who": who, "data-side": side });
  button.addEventListener("click", () => player.follow(who === player.who ? null : who));
  return button;
}

/** Scroll its roster and never the page, as `scrollIntoView` would. @param {HTMLElement} button */
function reveal(button) {
  const roster = /** @type {HTMLElement} */ (button.closest(".roster"));
  const lowest = button.offsetTop + button.offsetHeight - roster.clientHeight;
  roster.scrollTop = Math.min(Math.max(roster.scrollTop, lowest), button.offsetTop);
}

/** @param {HTMLElement} button @param {Status} status @param {Protocol.Figure} body */
function dress(button, status, body) {
  const { name, marks, summary } = status;
  const wounds = Object.entries(marks).map(([region, mark]) => `${spoken(region)} ${mark}`);
  button.title = [name, ...summary].join("\n");
  button.toggleAttribute("data-down", isDown(status));
  refill(
    button,
    figure(body, marks, { label: wounds.join(", ") || "no wounds" }),
    html("span.facts", {}, ...condition(status)),
  );
}
