/** What lies under the tokens: floor, picture, grid and walls. */

import { svg } from "./dom.mjs";

/** The map is drawn in these units to a cell, whatever the scene's own pixels. */
export const CELL = 100;

const RADIUS = CELL / Math.sqrt(3);
/** Two rows of hexes, from the middle of one. Columns are the same with the axes swapped. */
const HEXES = {
  width: CELL,
  height: 3 * RADIUS,
  d: `M50 0v${RADIUS / 2}L0 ${RADIUS}v${RADIUS}L50 ${2.5 * RADIUS}v${RADIUS / 2}
      M50 ${RADIUS / 2}L100 ${RADIUS}v${RADIUS}L50 ${2.5 * RADIUS}`,
};
const TILINGS = {
  square: { width: CELL, height: CELL, d: "M50 0v100M0 50h100" },
  hex_rows: HEXES,
  hex_columns: HEXES,
  gridless: null,
};

/** @type {(ground: Ground, pixels: number[]) => number[]} */
export const inUnits = ({ cell }, pixels) => pixels.map((each) => (each * CELL) / cell);

/** @param {Ground} ground @param {string} [picture] */
export function groundSvg(ground, picture) {
  const [x, y, width, height] = inUnits(ground, ground.area);
  /** @type {(shapes: number[][], draw: (numbers: number[]) => string) => {d: string}} */
  const outline = (shapes, draw) => ({ d: shapes.map((each) => draw(inUnits(ground, each))).join("") });
  const floor = outline(
    ground.floor,
    ([left, top, wide, high]) => `M${left} ${top}h${wide}v${high}h${-wide}z`,
  );
  const [walls, doors] = [ground.walls, ground.doors].map((lines) => outline(lines, (ends) => `M${ends}`));
  const grid = gridPattern(ground);
  return svg(
    "g.terrain",
    { "data-grid": ground.grid, "data-pictured": Boolean(picture) },
    svg("path.floor", floor),
    picture && svg("image", { href: picture, x, y, width, height, preserveAspectRatio: "none" }),
    grid,
    grid && svg("path", { ...floor, fill: "url(#grid)" }),
    svg("path.doors", doors),
    svg("path.walls", walls),
  );
}

/** @param {Ground} ground */
function gridPattern(ground) {
  const tiling = TILINGS[ground.grid];
  if (!tiling) return null;
  const { width, height, d } = tiling;
  const axes = ground.grid === "hex_columns" ? "0 1 1 0" : "1 0 0 1";
  const patternTransform = `matrix(${axes} ${inUnits(ground, ground.origin)})`;
  const attributes = { id: "grid", patternUnits: "userSpaceOnUse", width, height, patternTransform };
  return svg("pattern", attributes, svg("path.gridlines", { d }));
}
