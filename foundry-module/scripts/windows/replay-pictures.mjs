/** Scenes' pictures and tokens' portraits, cut and scaled down for a replay. The bridge cannot reach them. */

import { digest } from "../base/commands.mjs";
import { backgroundOf } from "../base/compat.mjs";
import { actorOf, baseActorOf, tokensOf } from "../base/creatures.mjs";
import { boundsOf } from "../queue/battlefield.mjs";

const [LONGEST_SIDE_PX, PORTRAIT_PX, QUALITY] = [1280, 96, 0.7];
const SLOT = '<script type="application/json" id="pictures">';

/** @typedef {Record<string, string>} Addresses `data:` addresses. A picture that cannot be read has none. */

/**
 * @param {Protocol.PictureSources} sources
 * @returns {Promise<Addresses>}
 */
export const groundPictures = ({ grounds }) => oneByOne(grounds, cutting);

/**
 * @param {Protocol.PictureSources} sources
 * @returns {Promise<Addresses>}
 */
export const portraits = ({ portraits: wanted }) => oneByOne(wanted, portrait);

/**
 * @param {string} html
 * @param {{grounds?: Addresses, portraits?: Addresses}} pictures
 */
export function withPictures(html, pictures) {
  return html.replace(`${SLOT}{}`, () => SLOT + JSON.stringify(pictures));
}

/**
 * A campaign's battle maps would not fit in memory together.
 * @template T
 * @param {Record<string, T>} wanted
 * @param {(source: T) => Promise<string | undefined>} draw
 */
async function oneByOne(wanted, draw) {
  /** @type {Addresses} */
  const drawn = {};
  for (const [key, source] of Object.entries(wanted)) {
    // A video, a file that is gone, or one that its host does not share.
    const address = await draw(source).catch(() => undefined);
    if (address) drawn[key] = address;
  }
  return drawn;
}

/**
 * Nothing outside the floor is drawn, so nothing of it is in the file.
 * @param {Protocol.Cutting} wanted
 */
async function cutting({ scene: id, bounds, area: [left, top, width, height], floor }) {
  const scene = game.scenes.get(id);
  // Once the picture has been moved, the same cut would show another part of it.
  const source = scene && digest(boundsOf(scene)) === digest(bounds) && backgroundOf(scene);
  if (!source || !bounds) return undefined;
  const scale = Math.min(LONGEST_SIDE_PX / Math.max(width, height), 1);
  const context = blank(width * scale, height * scale);
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  for (const box of floor) context.rect(...box);
  context.clip();
  context.drawImage(await load(source), ...bounds);
  return context.canvas.toDataURL("image/webp", QUALITY);
}

/**
 * The token's artwork, which the players saw, and never the sheet's.
 * @param {string} uuid
 */
async function portrait(uuid) {
  const actor = actorOf(uuid) ?? baseActorOf(uuid);
  const token = actor && (actor.uuid === uuid ? tokensOf(actor).at(0) : undefined);
  const source = (token ?? actor?.prototypeToken)?.texture.src;
  if (!source || source.endsWith("mystery-man.svg")) return undefined;
  const image = await load(source);
  const scale = PORTRAIT_PX / Math.max(image.width, image.height);
  const context = blank(image.width * scale, image.height * scale);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas.toDataURL("image/webp", QUALITY);
}

/** @param {string} src */
async function load(src) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  await image.decode();
  return image;
}

/** @param {number} width @param {number} height */
function blank(width, height) {
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: Math.ceil(width), height: Math.ceil(height) });
  const context = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  context.imageSmoothingQuality = "high";
  return context;
}
