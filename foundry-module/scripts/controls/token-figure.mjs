/** The body figure on a wounded token: one sprite, whose texture all tokens with the same marks share. */

import { shownViewOf } from "../bridge/suspense.mjs";
import { drawFigure, figureNamed } from "../bridge/views.mjs";
import { BodyWindow } from "../windows/body.mjs";
import { hideTip, showTip } from "./token-tooltip.mjs";

const TEXTURE_SCALE = 2;
/**
 * The room for a figure on a token of one square, and its distance from the health bar, in squares.
 * It stops short of the token's middle, where people click to select it.
 */
const [WIDTH, HEIGHT] = [0.47, 0.58];
const LIFT = 0.1;

/** @type {WeakMap<PIXI.Sprite, Protocol.Figure>} */
const shapes = new WeakMap();

export function registerFigures() {
  Hooks.on("drawToken", draw);
  Hooks.on("refreshToken", place);
  Hooks.on("hoverToken", (token, hovered) => (hovered ? showTip(token) : hideTip()));
  Hooks.on("destroyToken", (token) => void (token.hover && hideTip()));
  Hooks.on("canvasPan", hideTip);
  for (const hook of /** @type {const} */ ([
    "updateActor",
    "woundLedger.update",
    "woundLedger.status",
    "woundLedger.suspense",
  ])) {
    Hooks.on(hook, () => canvas.tokens?.placeables.forEach(draw));
  }
}

/** @param {Token} token */
function draw(token) {
  const { marks = {}, figure: name } = (token.actor && shownViewOf(token.actor)) ?? {};
  if (token.hover) showTip(token);
  const shape = figureNamed(name);
  if (!shape || foundry.utils.isEmpty(marks)) return figureOf(token)?.destroy();

  const svg = drawFigure(name, marks, { scale: TEXTURE_SCALE });
  const figure = figureOf(token) ?? addFigure(token);
  shapes.set(figure, shape);
  // PIXI caches textures by their address.
  figure.texture = PIXI.Texture.from(`data:image/svg+xml;base64,${btoa(svg)}`, {
    mipmap: PIXI.MIPMAP_MODES.ON,
  });
  place(token);
}

/** @param {Token} token */
function figureOf(token) {
  return /** @type {PIXI.Sprite | undefined} */ (token.children.find(({ name }) => name === "wound-figure"));
}

/** @param {Token} token */
function addFigure(token) {
  const figure = token.addChild(new PIXI.Sprite());
  figure.name = "wound-figure";
  figure.anchor.set(1, 1);
  figure.eventMode = "static";
  figure.cursor = "zoom-in";
  figure.on("click", () => token.actor && new BodyWindow(token.actor).show());
  return figure;
}

/**
 * Runs on every frame of a move. On a large creature the figure grows, but more slowly than the token.
 * @param {Token} token
 */
function place(token) {
  const figure = figureOf(token);
  const shape = figure && shapes.get(figure);
  if (!shape) return;
  const square = canvas.grid?.size ?? token.h;
  const size = Math.min(token.w, token.h, Math.sqrt(token.h * square));
  const scale = size * Math.min(WIDTH / shape.width, HEIGHT / shape.height);
  figure.height = shape.height * scale;
  figure.width = shape.width * scale;
  figure.position.set(token.w, token.h - LIFT * Math.min(token.h, square));
}
