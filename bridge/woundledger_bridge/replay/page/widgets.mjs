/** Small pieces that the stage, the rosters and the story share. */

import { html, percent, signed, svg } from "./dom.mjs";

/** @type {(die: Die) => string} */
export const dieName = ({ count, sides }) => `${count > 1 ? count : ""}d${sides}`;

/** @type {(name: string) => string} */
export const spoken = (name) => name.replaceAll("_", " ");

/**
 * A long name is cut short, but not the number that tells namesakes apart.
 * @param {string} name
 */
export function nameTag(name) {
  const cut = name.search(/ \(?\d{1,6}\)?$|$/);
  return html("bdi.name", {}, html("span", {}, name.slice(0, cut)), name.slice(cut));
}

/** The pips of each face of a d6, as places in a grid of three by three. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {number} face @param {boolean} cube */
function dieFace(face, cube) {
  const pip = (/** @type {string} */ place) =>
    svg("circle", { cx: 10 + 6 * (+place % 3), cy: 10 + 6 * Math.floor(+place / 3), r: 2.2 });
  const drawing = cube
    ? [svg("rect", { x: 3, y: 3, width: 26, height: 26, rx: 6 }), ...[...PIPS[face - 1]].map(pip)]
    : [svg("path", { d: "M16 1.5 29 9v14l-13 7.5L3 23V9z" }), svg("text", { x: 16, y: 21 }, String(face))];
  return svg("svg.die", { viewBox: "0 0 32 32", "aria-hidden": "true" }, ...drawing);
}

/** @param {Roll[]} dice */
export function diceTray(dice) {
  const thrown = dice.map(({ name, die, total, faces }) => {
    const shown = faces.length
      ? faces.map((face) => dieFace(face, die.sides === 6))
      : [dieFace(total, false)];
    const sum = html(faces.length > 1 ? "b" : "span.unseen", {}, ` ${total}`);
    return html("span.throw", { title: dieName(die) }, ...shown, html("span", {}, spoken(name), sum));
  });
  return thrown.length > 0 && html("span.dice", {}, ...thrown);
}

/** What came of a frame, at a glance. @param {Frame} frame */
export function outcomeTags({ kind, critical, amended, location, wounds, swings, deaths, target }) {
  const swing = target === null ? 0 : swings[target];
  const news = wounds.filter((wound) => wound !== `${-swing} injury`); // The hit points say that already.
  const tags = [
    critical && html("span.tag.critical", {}, "critical"),
    location && html("span.tag", {}, location),
    !!swing && html(swing < 0 ? "span.tag.harm" : "span.tag.heal", {}, `${signed(swing)} hp`),
    ...news.map((wound) => html("span.tag.wound", {}, wound)),
    target !== null && deaths.includes(target) && html("span.tag.harm", {}, "dead"),
    kind === "revive" && html("span.tag.heal", {}, "alive"),
    amended && html("span.tag.amended", {}, "amended"),
  ].filter(Boolean);
  return tags.length > 0 && html("span.tags", {}, ...tags);
}

/**
 * Name, hit points and ailments.
 * @param {Status} now
 * @param {Status} [before]
 */
export function condition(now, before = now) {
  const tag = now.presence === "here" ? "span.vitals" : "span.vitals.absent";
  return [
    html("span.who", {}, nameTag(now.name), html(tag, {}, vitals(now))),
    healthBar(now, before),
    html("span.ailments", {}, ...now.summary.map((ailment) => html("span", {}, ailment))),
  ];
}

/** Hit points in figures, or why there are none. @param {Status} status */
function vitals({ presence, vitality, hp, max_hp, temp_hp }) {
  if (presence !== "here") return presence === "gone" ? "has left" : "yet to come";
  if (vitality === "dead") return "dead";
  if (hp === null) return "";
  return `${hp}${max_hp === null ? "" : `/${max_hp}`}${temp_hp ? ` +${temp_hp}` : ""}`;
}

/**
 * A bar of hit points, on which what was just lost still shows.
 * @param {Status} now
 * @param {Status} before
 */
function healthBar(now, before) {
  if (now.hp === null || now.presence !== "here") return html("span.health.unknown");
  const [hp, was] = [now, before].map((each) => (each.vitality === "dead" ? 0 : (each.hp ?? now.hp ?? 0)));
  const full = now.max_hp ?? Math.max(now.hp, 1);
  const level = hp > full / 2 ? "well" : hp > full / 4 ? "bloodied" : "failing";
  const style = `--now: ${percent(hp, full)}; --before: ${percent(was, full)}`;
  return html("span.health", { style, "data-level": level });
}

/** @type {(status: Status) => boolean} */
export const isDown = ({ presence, vitality }) => presence !== "here" || vitality !== "up";
