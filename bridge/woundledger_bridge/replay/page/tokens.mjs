/** A combatant on the map: its figure or portrait in a disc, with its wounds, health and name. */

import { figure, svg } from "./dom.mjs";
import { CELL } from "./ground.mjs";
import { isDown } from "./widgets.mjs";

const LONGEST_LABEL = 8;

/** Half the width and height of its disc. @type {(spot: Spot) => [number, number]} */
export const reachOf = ([, , width, height]) => [0.44 * CELL * width, 0.44 * CELL * height];

/**
 * @param {Protocol.Figure} body
 * @param {Status} status
 * @param {Spot} spot
 * @param {string} [portrait]
 */
export function tokenLook(body, status, spot, portrait) {
  const [across, down] = reachOf(spot);
  const radius = Math.min(across, down);
  const disc = { x: -across, y: -down, width: 2 * across, height: 2 * down };
  const isWounded = Object.keys(status.marks).length > 0;
  // Beside a portrait, the figure is a badge that appears with the first wound.
  const drawing = (!portrait || isWounded) && figure(body, status.marks, { plate: Boolean(portrait) });
  const scale = (radius * (portrait ? 1.3 : 2.15)) / Math.hypot(body.width, body.height);
  const corner = portrait ? `translate(${0.75 * across} ${-0.45 * down})` : "";
  const transform = `${corner} scale(${scale}) translate(${-body.width / 2} ${-body.height / 2})`;
  return svg(
    "g.look",
    { "data-down": isDown(status) },
    svg("rect.disc", { ...disc, rx: radius }),
    portrait && svg("image", { ...disc, href: portrait }),
    drawing && svg("g.stature", {}, svg("g", { transform }, drawing)),
    healthRing(status, { ...disc, rx: radius }),
    status.vitality === "dead" &&
      svg("path.cross", { d: "M-1-1 1 1M1-1-1 1", transform: `scale(${0.45 * radius})` }),
  );
}

/**
 * The rim, which is lit as far as it has hit points. If those are not known, all the way round.
 * @param {Status} status
 * @param {Record<string, number>} disc
 */
function healthRing({ hp, max_hp }, disc) {
  const left = hp === null || !max_hp ? 1 : Math.min(Math.max(hp / max_hp, 0), 1);
  return left > 0 && svg("rect.rim", { ...disc, pathLength: 1, "stroke-dasharray": `${left} ${1 - left}` });
}

/**
 * One word that fits under a token: a hero's first, or a foe's last, as in "The masked knight 2".
 * @param {string} name
 * @param {Side} side
 */
export function shortName(name, side) {
  const [, words, number = ""] = /** @type {string[]} */ (name.match(/^(.*?)( \(?\d{1,6}\)?)?$/s));
  const isShort = words.length + number.length <= LONGEST_LABEL;
  const letters = [
    ...(isShort
      ? words
      : (words
          .trim()
          .split(/\s+/)
          .at(side === "foe" ? -1 : 0) ?? "")),
  ];
  if (letters.length + number.length <= LONGEST_LABEL) return letters.join("") + number;
  return letters.slice(0, number ? 3 : LONGEST_LABEL - 1).join("") + (number || "…");
}
