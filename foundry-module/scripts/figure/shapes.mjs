/**
 * The body figure. The token, the windows and the replay page all draw it from here, so this file
 * imports nothing and knows nothing of Foundry.
 *
 * The figure faces the viewer: the creature's right side is on the left of the picture.
 */

/** @typedef {"hurt" | "severe" | "lost"} Mark */
/** @typedef {{path: string, x: number, y: number, flip?: boolean}} Shape `x` and `y` are its middle. */

export const WIDTH = 68;
export const HEIGHT = 104;

const ARM = "M-13.6 27.4Q-20.4 27.6-21.8 34L-24.4 44.4-27.6 54.2-20.8 56.4-16.6 46.4-13.4 37.6Z";
const HAND = "M-28 55.6-21.2 57.8Q-19.4 61.8-22.4 65.4-25.6 68-28.6 65.4-31.2 61.6-28 55.6Z";
const LEG = "M-11 56.4-1 61.4-3.2 76.4-4.6 91H-12L-13 76Q-13.2 64-11 56.4Z";
const FOOT = "M-12 92.4H-4.6L-4.2 98Q-4.2 99.4-5.8 99.4H-16.6Q-18.6 99.2-17.6 97-16.4 94.8-12 92.4Z";

/** @type {(path: string, x: number, y: number) => Shape} */
const right = (path, x, y) => ({ path, x, y });
/** @type {(path: string, x: number, y: number) => Shape} */
const left = (path, x, y) => ({ path, x: -x, y, flip: true });

/**
 * Every region, in a box of WIDTH by HEIGHT whose x runs from the spine.
 * @type {Readonly<Record<string, Shape>>}
 */
export const REGIONS = {
  head: { path: "M0 4C5 4 8 7.4 8 12S4.8 21.4 0 21.4-8 16.6-8 12-5 4 0 4Z", x: 0, y: 12.6 },
  neck: { path: "M-4.2 21.6Q0 24 4.2 21.6L6.4 26.2H-6.4Z", x: 0, y: 24.4 },
  chest: { path: "M-12.2 27.4H12.2L12 37.4 9.8 44.4H-9.8L-12 37.4Z", x: 0, y: 35.6 },
  abdomen: { path: "M-9.7 45.8H9.7L10.6 55 0 60.4-10.6 55Z", x: 0, y: 52 },
  right_arm: right(ARM, -19.8, 41.6),
  left_arm: left(ARM, -19.8, 41.6),
  right_hand: right(HAND, -25.2, 61.4),
  left_hand: left(HAND, -25.2, 61.4),
  right_leg: right(LEG, -7.9, 73),
  left_leg: left(LEG, -7.9, 73),
  right_foot: right(FOOT, -9.6, 96.2),
  left_foot: left(FOOT, -9.6, 96.2),
};

const INK = "#14171c";
const SOUND = "#69737f";

/**
 * Marks differ in lightness, outline and sign as well as in hue, so none depends on colour vision.
 * @type {Record<Mark, {fill: string, edge: string, sign: string, signColour: string}>}
 */
const LOOKS = {
  hurt: { fill: "#ffd24a", edge: "#ffd24a", sign: "m-2.4 2.4 4.8-4.8", signColour: INK },
  severe: { fill: "#fa3c2d", edge: "#fff", sign: "m-2.4 2.4 4.8-4.8m-4.8 0 4.8 4.8", signColour: "#fff" },
  lost: { fill: INK, edge: "#fff", sign: "", signColour: INK },
};

/**
 * The figure as SVG markup. It holds no ids, so a page may show any number of them. Each region is
 * a `<g>` with `data-region`, and with `data-mark` if it is marked.
 *
 * @param {Readonly<Record<string, string>>} [marks] A Mark for each wounded region.
 * @param {object} [options]
 * @param {string} [options.label] What a screen reader says. Without it the figure is decoration.
 * @param {boolean} [options.plate] Put a dark plate behind it, to stand out on any artwork.
 * @param {Readonly<Record<string, string>>} [options.fills] Colours of unmarked regions, for a heat map.
 * @param {number} [options.scale] Pixels for each unit, where no style sheet sizes it.
 */
export function figureSvg(marks = {}, { label, plate = false, fills = {}, scale = 1 } = {}) {
  // Marked regions come last, so that no sound neighbour covers their outline.
  const regions = Object.keys(REGIONS)
    .sort((a, b) => Number(a in marks) - Number(b in marks))
    .map((name) => regionSvg(name, /** @type {Mark | undefined} */ (marks[name]), fills[name] ?? SOUND));
  const role = label ? `role="img" aria-label="${escaped(label)}"` : 'aria-hidden="true"';
  const backing = `<rect x="${-WIDTH / 2}" width="${WIDTH}" height="${HEIGHT}" rx="11" fill="${INK}" opacity=".88"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" class="wound-figure" ${role}
    viewBox="${-WIDTH / 2} 0 ${WIDTH} ${HEIGHT}" width="${WIDTH * scale}" height="${HEIGHT * scale}"
    stroke-linejoin="round" stroke-linecap="round">${plate ? backing : ""}${regions.join("")}</svg>`;
}

/**
 * @param {string} name
 * @param {Mark | undefined} mark
 * @param {string} fill
 */
function regionSvg(name, mark, fill) {
  const { path, x, y, flip } = REGIONS[name];
  const outline = `d="${path}"${flip ? ' transform="scale(-1 1)"' : ""}`;
  if (!mark || !Object.hasOwn(LOOKS, mark))
    return `<g data-region="${name}"><path ${outline} fill="${escaped(fill)}"/></g>`;
  const look = LOOKS[mark];
  const size = name === "neck" ? 0.5 : 1;
  const dashes = mark === "lost" ? 'stroke-dasharray="2.2 3.2"' : "";
  return `<g data-region="${name}" data-mark="${mark}">
    <path ${outline} fill="${INK}" stroke="${INK}" stroke-width="3.4"/>
    <path ${outline} fill="${look.fill}" stroke="${look.edge}" stroke-width="1.6" ${dashes}/>
    <path d="M0 0${look.sign}" transform="translate(${x} ${y}) scale(${size})"
      stroke="${look.signColour}" stroke-width="1.9"/></g>`;
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
