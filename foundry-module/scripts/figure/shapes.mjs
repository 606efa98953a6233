/**
 * Draws a rule set's figure. The token, the windows and the replay page all use this file, so it
 * imports nothing and knows nothing of Foundry. The shapes are data: see `figures.toml` in the core.
 */

/** @typedef {"hurt" | "severe" | "lost"} Mark */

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
 * @param {Protocol.Figure} figure
 * @param {Readonly<Record<string, string>>} [marks] A Mark for each wounded region.
 * @param {object} [options]
 * @param {string} [options.label] What a screen reader says. Without it the figure is decoration.
 * @param {boolean} [options.plate] Put a dark plate behind it, to stand out on any artwork.
 * @param {Readonly<Record<string, string>>} [options.fills] Colours of unmarked regions, for a heat map.
 * @param {number} [options.scale] Pixels for each unit, where no style sheet sizes it.
 */
export function figureSvg(figure, marks = {}, { label, plate = false, fills = {}, scale = 1 } = {}) {
  const { width, height } = figure;
  // Marked regions come last, so that no sound neighbour covers their outline.
  const regions = Object.entries(figure.regions)
    .sort(([a], [b]) => Number(a in marks) - Number(b in marks))
    .map(([name, shape]) =>
      regionSvg(name, shape, /** @type {Mark | undefined} */ (marks[name]), fills[name] ?? SOUND),
    );
  const classes = isFaceOn(figure) ? "wound-figure face-on" : "wound-figure";
  const role = label ? `role="img" aria-label="${escaped(label)}"` : 'aria-hidden="true"';
  const backing = `<rect x="${-width / 2}" width="${width}" height="${height}" rx="11" fill="${INK}" opacity=".88"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" class="${classes}" ${role}
    viewBox="${-width / 2} 0 ${width} ${height}" width="${width * scale}" height="${height * scale}"
    stroke-linejoin="round" stroke-linecap="round">${plate ? backing : ""}${regions.join("")}</svg>`;
}

/**
 * Its right side is then on the left of the picture. Any other is in profile, or has no sides.
 * @param {Protocol.Figure} figure
 */
export function isFaceOn({ regions }) {
  return Object.values(regions).some(({ flip }) => flip);
}

/**
 * @param {string} name
 * @param {Protocol.Shape} shape
 * @param {Mark | undefined} mark
 * @param {string} fill
 */
function regionSvg(name, { path, x, y, flip, mark_size: size = 1 }, mark, fill) {
  const outline = `d="${escaped(path)}"${flip ? ' transform="scale(-1 1)"' : ""}`;
  if (!mark || !Object.hasOwn(LOOKS, mark))
    return `<g data-region="${escaped(name)}"><path ${outline} fill="${escaped(fill)}"/></g>`;
  const look = LOOKS[mark];
  const dashes = mark === "lost" ? 'stroke-dasharray="2.2 3.2"' : "";
  return `<g data-region="${escaped(name)}" data-mark="${mark}">
    <path ${outline} fill="${INK}" stroke="${INK}" stroke-width="3.4"/>
    <path ${outline} fill="${look.fill}" stroke="${look.edge}" stroke-width="${1.6 * size}" ${dashes}/>
    <path d="M0 0${look.sign}" transform="translate(${x} ${y}) scale(${size})"
      stroke="${look.signColour}" stroke-width="1.9"/></g>`;
}

/** @param {string} text The result is ASCII, which `btoa` needs. */
function escaped(text) {
  return text.replace(/[&<>"']|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
}
