/** The pictures of the summary. */

import { counted, figure, html, percent, svg } from "./dom.mjs";
import { dieName, nameTag, spoken } from "./widgets.mjs";
import { placeOf } from "./timeline.mjs";

/** @import {Player} from "./player.mjs" */

const MOST_ROUND_LINES = 30;
const MOST_PLACES = 6;
/** With fewer hits than this, no region is drawn at its hottest. */
const HOT_FROM = 4;
/** Dice that were rolled less often than this share a chart. */
const OWN_CHART_FROM = 5;

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {(tag: "th" | "td", values: unknown[]) => HTMLElement} */
const cells = (tag, values) => html("tr", {}, ...values.map((value) => html(tag, {}, String(value))));

/** @param {Player} player @param {Who[]} cast @param {{from: number, to: number}} span */
export function hitPointCharts(player, cast, span) {
  const charts = cast.map((who) => hitPointChart(player, who, span)).filter(Boolean);
  return charts.length > 0 && html("div.pulses", {}, ...charts);
}

/** @param {Player} player @param {Who} who @param {{from: number, to: number}} span */
function hitPointChart(player, who, { from, to }) {
  const { steps = [], values = [] } = player.timeline.tracks.get(who) ?? {};
  const points = steps
    .map((step, place) => ({ x: step - from, ...values[place] }))
    .slice(placeOf(steps, from - 1) + 1, placeOf(steps, to) + 1)
    .flatMap(({ x, hp, max_hp }) => (hp === null ? [] : { x, hp, full: max_hp ?? hp }));
  if (!points.length) return null;
  const top = points.reduce((high, { hp, full }) => Math.max(high, hp, full), 1);
  const lowest = points.reduce((low, { hp }) => Math.min(low, hp), Infinity);
  const [first, last, width] = [points[0], points[points.length - 1], Math.max(to - from, 1)];
  const line = `M${first.x} ${-first.hp}${points.map(({ x, hp }) => `H${x}V${-hp}`).join("")}H${width}`;
  const rounds = player.timeline.rounds.filter((step) => step > from && step <= to);
  const height = top - Math.min(lowest, 0);
  const grid =
    rounds.length > MOST_ROUND_LINES ? [] : rounds.map((step) => `M${step - from} ${-top}v${height}`);
  const { name, side } = player.replay.cast[who];
  const label = `From ${first.hp} to ${last.hp} hit points, ${lowest} at the lowest`;
  const plot = html(
    "div.plot",
    {},
    svg(
      "svg",
      {
        viewBox: `0 ${-top} ${width} ${height}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      svg("path.grid", { d: `M0 0H${width}${grid.join("")}` }),
      svg("path.area", { d: `${line}V0H${first.x}z` }),
      svg("path.trace", { d: line }),
    ),
    html("i"),
  );
  plot.addEventListener("click", ({ clientX }) => {
    const box = plot.getBoundingClientRect();
    player.seek(from + Math.round(((clientX - box.left) / box.width) * (to - from)));
  });
  const caption = html("figcaption.who", {}, nameTag(name), html("span", {}, `${first.hp} → ${last.hp}`));
  return html("figure", { "data-side": side }, caption, plot);
}

/**
 * One body for each side and figure, or one for the combatant who is followed.
 * @param {Replay} replay
 * @param {Who[]} cast
 * @param {Map<Who, Score>} scores
 */
export function heatMaps(replay, cast, scores) {
  const figureOf = new Map();
  for (const { statuses } of replay.corrected)
    for (const who in statuses) figureOf.set(+who, statuses[who].figure);
  const maps = Object.entries({ party: "The party", foe: "The foes" }).flatMap(([side, everyone]) => {
    const onSide = cast.filter((who) => replay.cast[who].side === side);
    const alike = Map.groupBy(onSide, (who) => figureOf.get(who));
    return [...alike].flatMap(([name, own]) => {
      const struck = sums(own.flatMap((who) => Object.entries(scores.get(who)?.struck ?? {})));
      const group = alike.size > 1 ? `${everyone}: ${figureInWords(name)}` : everyone;
      const title = own.length > 1 ? group : replay.cast[own[0]].name;
      return struck.size ? heatMap(replay, title, name, struck) : [];
    });
  });
  return maps.length > 0 && html("div.bodies", {}, ...maps);
}

/** @param {string} name Such as `humanoid -head -neck`. */
function figureInWords(name) {
  const [whole, ...absent] = name.split(" -").map(spoken);
  return absent.length ? `${whole} with no ${absent.join(" or ")}` : whole;
}

/**
 * @param {Replay} replay
 * @param {string} title
 * @param {string} name Of the figure.
 * @param {Map<string, number>} struck
 */
function heatMap(replay, title, name, struck) {
  const ranked = [...struck].sort((a, b) => b[1] - a[1]);
  const regions = sums(
    ranked.flatMap(([place, hits]) =>
      (replay.places[place] ?? []).map((region) => /** @type {const} */ ([region, hits])),
    ),
  );
  const most = Math.max(...regions.values(), HOT_FROM);
  const glow = (/** @type {number} */ hits) =>
    `color-mix(in oklab, var(--hot) ${percent(hits, most)}, var(--warm))`;
  const fills = Object.fromEntries([...regions].map(([region, hits]) => [region, glow(hits)]));
  // The odds are those of the usual body, and would mislead beside any other.
  const columns = name === replay.usual_figure ? 3 : 2;
  const row = (/** @type {"th" | "td"} */ tag, /** @type {(string | number)[]} */ values) =>
    cells(tag, values.slice(0, columns));
  const lines = ranked
    .slice(0, MOST_PLACES)
    .map(([place, hits]) => row("td", [place, hits, replay.odds[place] ?? ""]));
  const elsewhere = sum(ranked.slice(MOST_PLACES).map(([, hits]) => hits));
  const table = html(
    "table",
    {},
    row("th", ["Where", "Hits", "Odds"]),
    ...lines,
    elsewhere > 0 && row("td", ["elsewhere", elsewhere, ""]),
  );
  return html(
    "figure",
    {},
    html("figcaption", {}, title),
    figure(replay.figures[name], {}, { fills }),
    table,
  );
}

/** @param {Replay} replay @param {Throws[]} throws */
export function diceCharts(replay, throws) {
  const rolls = sums(throws.map(({ name, totals }) => [name, sum(Object.values(totals))]));
  const groups = Map.groupBy(
    throws,
    ({ name, die }) => dieName(die) + (Number(rolls.get(name)) < OWN_CHART_FROM ? "" : ` ${name}`),
  );
  const charts = [...groups.values()].map((own) => {
    const [die, names] = [dieName(own[0].die), new Set(own.map(({ name }) => spoken(name)))];
    const rolled = sums(own.flatMap(({ totals }) => Object.entries(totals)));
    return diceChart(`${die}: ${[...names].join(", ")}`, rolled, replay.ways[die]);
  });
  return charts.length > 0 && html("div.histograms", {}, ...charts);
}

/**
 * @param {string} title
 * @param {Map<string, number>} rolled
 * @param {Record<number, number>} ways
 */
function diceChart(title, rolled, ways) {
  const [rolls, all] = [sum([...rolled.values()]), sum(Object.values(ways))];
  const bins = Object.entries(ways).map(([total, own]) => ({
    total,
    odds: `${own}/${all}`,
    seen: rolled.get(total) ?? 0,
    due: (rolls * own) / all,
  }));
  const top = 1.05 * Math.max(...bins.flatMap(({ seen, due }) => [seen, due]));
  const mean = (/** @type {"seen" | "due"} */ which) =>
    (sum(bins.map((bin) => +bin.total * bin[which])) / rolls).toFixed(1);
  const bars = bins.map(({ seen }, x) => svg("rect", { x: x + 0.12, y: -seen, width: 0.76, height: seen }));
  const expected = svg("path", { d: `M0 ${-bins[0].due}${bins.map(({ due }) => `V${-due}h1`).join("")}` });
  const lines = bins.map(({ total, odds, seen, due }) => cells("td", [total, odds, due.toFixed(1), seen]));
  return html(
    "figure",
    {},
    html(
      "figcaption.who",
      {},
      html("b", {}, title),
      html("span", {}, `${counted(rolls, "roll")}, mean ${mean("seen")} against ${mean("due")}`),
    ),
    svg(
      "svg",
      { viewBox: `0 ${-top} ${bins.length} ${top}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      ...bars,
      expected,
    ),
    html(
      "div.axis",
      { "aria-hidden": "true" },
      ...bins.map(({ total }) => html("span", {}, bins.length > 20 ? "" : total)),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Exact odds"),
      html("table", {}, cells("th", ["Total", "Odds", "Expected", "Rolled"]), ...lines),
    ),
  );
}

/** @param {(readonly [string, number])[]} counts */
function sums(counts) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [key, count] of counts) totals.set(key, (totals.get(key) ?? 0) + count);
  return totals;
}
