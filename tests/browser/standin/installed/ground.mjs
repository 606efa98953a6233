/** The map as dnd4e's attacks measure it: open squares with no walls, where all see all and none flanks. */
/* global TokenDocument */
import { Token } from "../canvas/token.mjs";

class Ray {
  constructor(A, B) {
    Object.assign(this, { A, B });
  }

  intersectSegment() {
    return null;
  }
}

export function layGround() {
  const { size } = canvas.grid;
  const middle = (at) => (Math.floor(at / size) + 0.5) * size;
  Object.assign(canvas.grid, {
    sizeX: size,
    sizeY: size,
    getCenterPoint: ({ x, y }) => ({ x: middle(x), y: middle(y) }),
  });
  canvas.dimensions.distance = 1;
  canvas.visibility = { _createVisibilityTestConfig: () => ({}) };
  Object.assign(Token.prototype, { vision: {}, detectionModes: { seeAll: {} } });
  TokenDocument.prototype.getVisibilityTestPoints = () => [];
  CONFIG.Canvas.detectionModes = { seeAll: { testVisibility: () => true } };
  CONFIG.Canvas.polygonBackends = { move: { testCollision: () => false } };
  foundry.canvas.geometry = { Ray };
  foundry.canvas.placeables.PlaceableObject = globalThis.PlaceableObject = Token;
  globalThis.WallDocument = class {};
}
