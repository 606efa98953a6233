/**
 * The map, for the replay. Moves are not reported one by one: an action or a marker says where
 * everyone stands, and the ledger keeps what is new of that.
 */

import { involved, isMarker, membersOf } from "../base/commands.mjs";
import { actorOf, tokensOf } from "../base/creatures.mjs";

/** By `CONST.GRID_TYPES`. @type {Protocol.Plan["grid"][]} */
const GRIDS = ["gridless", "square", "hex_rows", "hex_rows", "hex_columns", "hex_columns"];
/** The ledger's limits. A map that broke one would take its action down with it. */
const [MOST_WALLS, MOST_PLACES, LARGEST_TOKEN, FARTHEST] = [10_000, 1000, 1000, 1_000_000];

/**
 * Where the fighters stand now. Out of combat, only an attack is worth a map.
 * @param {WoundLedger.Command} command
 * @returns {Protocol.Battlefield | undefined}
 */
export function battlefieldOf(command) {
  const isAttack = membersOf(command).some(({ type }) => ["hit", "miss"].includes(type));
  const combat = (isMarker(command) && game.combats.get(String(command.id).split(".")[1])) || game.combat;
  if (["sheet", "choose", "retire"].includes(command.type) || !(isAttack || combat?.started))
    return undefined;
  const fighters = combat?.started ? combat.combatants.contents.flatMap(({ token }) => token ?? []) : [];
  // A linked actor may have other tokens than the one that fights.
  const named = involved(command).flatMap((uuid) => {
    const actor = actorOf(uuid);
    return fighters.find((token) => token.actor === actor) ?? (actor ? tokensOf(actor).slice(0, 1) : []);
  });
  const scene = [...named, ...fighters].at(0)?.parent;
  if (!scene?.id) return undefined;
  const tokens = new Set([...fighters, ...named].filter((token) => token.parent === scene));
  return { scene: scene.id, places: [...tokens].flatMap(placeOf).slice(0, MOST_PLACES) };
}

/**
 * Walls are too many to wait in the queue with each entry, so they are read on delivery.
 * @param {Protocol.Battlefield} map
 * @returns {Protocol.Battlefield}
 */
export function withPlan(map) {
  const scene = game.scenes.get(map.scene);
  return scene ? { ...map, plan: planOf(scene) } : map;
}

/**
 * Left, top, width and height of the scene's picture.
 * @param {Scene} scene
 * @returns {[number, number, number, number]}
 */
export function boundsOf({ dimensions: { sceneX, sceneY, sceneWidth, sceneHeight } }) {
  return [pixel(sceneX), pixel(sceneY), pixel(sceneWidth), pixel(sceneHeight)];
}

/** @param {TokenDocument} token @returns {Protocol.TokenPlace | []} */
function placeOf(token) {
  if (!token.actor) return [];
  // The source has where it is going, while the document may still be on the way.
  const { x, y } = token.getCenterPoint(/** @type {any} */ (token._source));
  const [width, height] = [token.width, token.height].map((cells) => Math.min(cells, LARGEST_TOKEN));
  return { who: token.actor.uuid, x: pixel(x), y: pixel(y), width, height, hidden: token.hidden };
}

/**
 * As it looks to those who stand there: a secret door is a wall, and an invisible wall is none.
 * @param {Scene} scene
 * @returns {Protocol.Plan}
 */
function planOf(scene) {
  const { grid } = scene;
  const { x, y } = grid.getCenterPoint({ x: 0, y: 0 });
  /** @param {boolean} areDoors */
  const lines = (areDoors) =>
    scene.walls
      .filter(({ sight, door }) => sight !== 0 && (door === CONST.WALL_DOOR_TYPES.DOOR) === areDoors)
      .slice(0, MOST_WALLS)
      .map(({ c }) => /** @type {[number, number, number, number]} */ (c.map(pixel)));
  return {
    grid: GRIDS[grid.type],
    cell: pixel(grid.size),
    origin: [pixel(x), pixel(y)],
    bounds: boundsOf(scene),
    walls: lines(false),
    doors: lines(true),
  };
}

/** @param {number} coordinate */
function pixel(coordinate) {
  return Math.round(Math.min(Math.max(coordinate, -FARTHEST), FARTHEST));
}
