/** The summary: Python's figures for each scene, added up over the scenes in view. */

import { diceCharts, heatMaps, hitPointCharts } from "./charts.mjs";
import { html, part, percent, refill } from "./dom.mjs";
import { nameTag } from "./widgets.mjs";

/** @import {Player} from "./player.mjs" */

/** Drawing waits this long, so that skipping through the encounters of a campaign stays quick. */
const SETTLE_MS = 150;
const MOST_ROWS = 40;

const COLUMNS = /** @type {const} */ ([
  "dealt",
  "taken",
  "healed",
  "hits",
  "misses",
  "criticals",
  "wounds",
  "kills",
  "deaths",
]);

/** @param {Player} player */
export function mountSummary(player) {
  const [scope, figures] = [part("#scope", HTMLSelectElement), part("#figures")];
  const isWhole = () => scope.value === "all";
  const span = () =>
    isWhole() ? { from: 0, to: player.timeline.frames.length - 1 } : player.timeline.span(player.step);
  const point = () => {
    const { from, to } = span();
    for (const needle of figures.querySelectorAll("i"))
      needle.style.left = percent(player.step - from, to - from);
  };
  const draw = () => {
    refill(figures, ...cards(player, isWhole() ? player.replay.scenes : [player.scene], span()));
    point();
  };

  scope.hidden = player.replay.scenes.length < 2;
  scope.addEventListener("change", draw);
  let timer = 0;
  player.watch(
    () => [player.view, player.who, isWhole() || player.scene],
    () => {
      clearTimeout(timer);
      if (figures.hasChildNodes()) timer = setTimeout(draw, SETTLE_MS);
      else draw();
    },
  );
  player.watch(["step"], point);
}

/** @param {Player} player @param {Scene[]} scenes @param {{from: number, to: number}} span */
function cards(player, scenes, span) {
  const { replay, who: followed } = player;
  const scores = addedUp(scenes);
  const isFoe = (/** @type {Who} */ who) => Number(replay.cast[who].side === "foe");
  const cast = [...scores.keys()].filter((who) => followed === null || who === followed);
  const listed = cast.sort((a, b) => isFoe(a) - isFoe(b)).slice(0, MOST_ROWS);
  const rest =
    cast.length > listed.length ? ` ${cast.length - listed.length} more: follow one to see it.` : "";
  const throws = scenes
    .flatMap((scene) => scene.throws)
    .filter(({ who }) => followed === null || who === followed);
  // A foe of one evening would be a sliver on a chart of the whole campaign.
  const regulars = listed.filter((who) => scenes.length === 1 || followed !== null || !isFoe(who));
  const veil = replay.for_players ? " Only the GM knows what the foes took." : "";
  const view = player.view === "table" ? "As the table saw them." : "As corrected.";
  return [
    ...(scenes.length === 1 ? [panel("recap", "Recap", "As corrected.", recapOf(scenes[0]))] : []),
    panel("pulse", "Hit points", view, hitPointCharts(player, regulars, span)),
    panel("tally", "Dealt and taken", `As corrected.${veil}${rest}`, scoreTable(replay, listed, scores)),
    panel("heat", "Where the blows landed", "Hits taken, as corrected.", heatMaps(replay, cast, scores)),
    panel(
      "luck",
      "The dice",
      "Bars are what was rolled, and the line is what exact odds expect.",
      diceCharts(replay, throws),
    ),
  ];
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} remark
 * @param {Element | false} content
 */
function panel(name, title, remark, content) {
  const note = html("p", {}, content ? remark : "Nothing to show.");
  return html(`section.card.${name}`, {}, html("header", {}, html("h3", {}, title), note), content);
}

/** @param {Scene} scene */
function recapOf({ recap }) {
  const parts = recap.map(({ heading, lines }) =>
    html("div", {}, html("h4", {}, heading), ...lines.map((line) => html("p", {}, line))),
  );
  return parts.length > 0 && html("div.recap-parts", {}, ...parts);
}

/** @param {Scene[]} scenes */
function addedUp(scenes) {
  /** @type {Map<Who, Score>} */
  const totals = new Map();
  for (const [who, score] of scenes.flatMap(({ scores }) => Object.entries(scores))) {
    const total = totals.get(+who);
    if (!total) totals.set(+who, structuredClone(score));
    else {
      for (const column of COLUMNS) {
        const [sum, more] = [total[column], score[column]];
        Object.assign(total, { [column]: sum === null || more === null ? null : sum + more });
      }
      for (const tally of /** @type {const} */ (["struck", "counts"]))
        for (const [name, count] of Object.entries(score[tally]))
          total[tally][name] = (total[tally][name] ?? 0) + count;
    }
  }
  return totals;
}

/** @param {Replay} replay @param {Who[]} cast @param {Map<Who, Score>} scores */
function scoreTable(replay, cast, scores) {
  const all = [...scores.values()];
  const isDeadly = all.some(({ deaths }) => deaths);
  /** @type {Record<string, boolean>} */
  const applies = { criticals: replay.has_criticals, kills: isDeadly, deaths: isDeadly };
  const columns = COLUMNS.filter((column) => applies[column] ?? true);
  const most = all.reduce((high, { dealt, taken }) => Math.max(high, dealt ?? 0, taken ?? 0), 0);
  const cell = (/** @type {string} */ column, /** @type {number | null | undefined} */ value) => {
    if (value == null) return html("td.nought", { title: "Not for players" }, "?");
    const style = (column === "dealt" || column === "taken") && `--share: ${percent(value, most)}`;
    return html(value ? "td" : "td.nought", { style, "data-column": column }, String(value));
  };
  const line = (/** @type {Who} */ who) =>
    html(
      "tr",
      { "data-side": replay.cast[who].side },
      html("th", { scope: "row" }, nameTag(replay.cast[who].name)),
      ...columns.map((column) => cell(column, scores.get(who)?.[column])),
      ...replay.counted.map((column) => cell(column, scores.get(who)?.counts[column])),
    );
  const heads = ["who", ...columns, ...replay.counted].map((head) =>
    html("th", { scope: "col" }, head[0].toUpperCase() + head.slice(1)),
  );
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...cast.map(line)),
  );
  return cast.length > 0 && html("div.scores", { tabindex: 0, role: "group", "aria-label": "Scores" }, table);
}
