/** The slider over the present scene, marked with its rounds, criticals and corrections. */

import { html, part, percent, refill } from "./dom.mjs";
import { CORRECTIONS } from "./timeline.mjs";

/** @import {Player} from "./player.mjs" */

/** Marks of one sort that fall in the same slot are drawn once, so a long scene stays legible. */
const SLOTS = { round: 24, critical: 60, correction: 60 };

/** @param {Player} player */
export function mountScrubber(player) {
  const slider = part("#scrub", HTMLInputElement);
  slider.addEventListener("input", () => player.set({ step: slider.valueAsNumber }));

  player.watch(["view", "sceneNumber"], () => {
    const { from, to } = player.timeline.span(player.step);
    Object.assign(slider, { min: from, max: to });
    refill(part("#marks"), ...marks(player));
  });

  player.watch(["view", "step"], () => {
    const { step, frame } = player;
    const { from, to } = player.timeline.span(step);
    const round = frame.round === null ? "" : `Round ${frame.round}`;
    slider.valueAsNumber = step;
    slider.ariaValueText = `${round} ${frame.headline}`.trim();
    slider.style.setProperty("--played", percent(step - from, to - from));
    refill(
      part("#position"),
      html("b", {}, round),
      html("span", {}, `${step - from + 1} of ${to - from + 1}`),
    );
  });
}

/** @param {Player} player */
function marks({ timeline, timelines, view, step: now }) {
  const { from, to } = timeline.span(now);
  /** @type {Map<string, HTMLElement>} */
  const drawn = new Map();
  const mark = (/** @type {keyof SLOTS} */ sort, /** @type {number} */ step, label = "") => {
    const slot = `${sort} ${Math.floor((SLOTS[sort] * (step - from)) / (to - from + 1))}`;
    if (drawn.has(slot) || step < from || step > to) return;
    drawn.set(slot, html(`span.mark.${sort}`, { style: `left: ${percent(step - from, to - from)}` }, label));
  };
  for (let step = from; step <= to; step++) {
    const { kind, round, critical, amended } = timeline.frames[step];
    if (kind === "round" || kind === "begin") mark("round", step, String(round));
    if (critical) mark("critical", step);
    if (kind in CORRECTIONS || amended) mark("correction", step);
  }
  if (view === "corrected") {
    // Where something was taken out.
    const atTable = timelines.table.span(timelines.table.stepOf(timeline.moments[now]));
    for (const moment of timelines.table.moments.slice(atTable.from, atTable.to + 1)) {
      if (timelines.table.isStruck(moment, Infinity)) mark("correction", timeline.stepOf(moment));
    }
  }
  return drawn.values();
}
