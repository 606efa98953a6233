/** The narration. Only the rows around the present moment exist, however long the replay is. */

import { html, part, refill } from "./dom.mjs";
import { diceTray, outcomeTags } from "./widgets.mjs";
import { CORRECTIONS, isChapter, placeOf } from "./timeline.mjs";

/** @import {Player} from "./player.mjs" */

const ROWS_AROUND = 16;
const ROWS_ON_REQUEST = 100;

/** @param {Player} player */
export function mountStory(player) {
  const [scroll, list, earlier, later] = ["#scroll", "#rows", "#earlier", "#later"].map((id) => part(id));
  /**
   * The steps that the filter lets through, of which those from `from` up to `to` have a row.
   * @type {number[]}
   */
  let steps = [];
  let [from, to] = [0, 0];
  /** @type {Map<number, HTMLElement>} */
  let rows = new Map();

  const lay = (/** @type {number} */ first, /** @type {number} */ end) => {
    [from, to] = [Math.max(first, 0), Math.min(end, steps.length)];
    rows = new Map(steps.slice(from, to).map((step) => [step, rows.get(step) ?? row(player, step)]));
    refill(list, ...rows.values());
    [earlier.hidden, later.hidden] = [from === 0, to === steps.length];
  };

  const highlight = () => {
    const { timeline, step: now } = player;
    for (const [step, element] of rows) {
      element.ariaCurrent = step === now ? "step" : null;
      element.classList.toggle("ahead", step > now);
      element.classList.toggle("struck", timeline.isStruck(timeline.moments[step], now));
    }
  };

  const extend = (/** @type {number} */ first, /** @type {number} */ end, /** @type {number} */ anchor) => {
    const kept = /** @type {HTMLElement} */ (rows.get(steps[anchor]));
    const offset = kept.offsetTop - scroll.scrollTop;
    lay(first, end);
    highlight();
    scroll.scrollTop = kept.offsetTop - offset;
  };
  earlier.addEventListener("click", () => extend(from - ROWS_ON_REQUEST, to, from));
  later.addEventListener("click", () => extend(from, to + ROWS_ON_REQUEST, to - 1));

  // Scrolling has to follow the moment, and should not steal the row from under a pointer.
  const centre = (/** @type {HTMLElement | undefined} */ element) => {
    if (!element) return;
    const top = element.offsetTop - scroll.scrollTop;
    if (!player.acted && top >= 0 && top + 32 <= scroll.clientHeight) return;
    scroll.scrollTop = element.offsetTop - scroll.clientHeight * 0.45;
  };

  player.watch(["view", "step", "who"], () => {
    const wanted = player.timeline.stepsOf(player.who);
    const place = Math.max(placeOf(wanted, player.step), 0);
    if (wanted !== steps) [steps, rows] = [wanted, new Map()];
    const nearEnd = player.acted && place + ROWS_AROUND / 2 > to && to < steps.length;
    if (nearEnd || !rows.has(steps[place])) lay(place - ROWS_AROUND, place + ROWS_AROUND);
    highlight();
    centre(rows.get(steps[place]));
  });
}

/** @param {Player} player @param {number} step */
function row(player, step) {
  const frame = player.timeline.frames[step];
  const actor = frame.attacker ?? frame.target;
  const opens = frame.steps.length + frame.rules.length > 0 || frame.attack !== null;
  const joint = frame.kind === "adjust" ? " from " : " with ";
  const weapon = frame.weapon && html("span.means", {}, joint, html("bdi.weapon", {}, frame.weapon));
  const head = opens ? html("summary.line") : html("button.line", { type: "button" });
  refill(head, html("span.title", {}, frame.headline), weapon, outcomeTags(frame));
  const body = opens ? html("details", {}, head) : head;
  head.addEventListener("click", () => {
    if (opens && body.childElementCount === 1) body.append(working(frame));
    player.seek(step);
  });
  const sort = isChapter(frame) ? "chapter" : frame.kind in CORRECTIONS ? "correction" : frame.kind;
  const side = actor !== null && player.replay.cast[actor].side;
  return html("li.row", { "data-moment": frame.moment, "data-sort": sort, "data-side": side }, body);
}

/** The dice, the arithmetic and the rule. @param {Frame} frame */
function working({ attack, dice, steps, rules }) {
  return html(
    "div.working",
    {},
    attack && html("p.means", {}, `Attack: ${attack}`),
    diceTray(dice),
    html("ol.steps", {}, ...steps.map((step) => html("li", {}, step))),
    rules.length > 0 && html("p.rule", {}, html("b", {}, "The rule: "), rules.join(" ")),
  );
}
