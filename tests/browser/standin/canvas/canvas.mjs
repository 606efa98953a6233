/** The `canvas` global. Nothing is painted, and no WebGL context is made, until a test asks. */
import { Hooks } from "../common/hooks.mjs";
import { strict } from "../common/strict.mjs";
import { written } from "../documents/database.mjs";
import { TokenHUD } from "../ui/token-hud.mjs";

class TokenLayer extends PIXI.Container {
  hud = new TokenHUD();
  objects = this.addChild(new PIXI.Container());

  get placeables() {
    return [...this.objects.children];
  }

  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  }

  get hover() {
    return this.placeables.find((token) => token.hover) ?? null;
  }

  get(id) {
    return this.objects.children.find((token) => token.id === id);
  }

  releaseAll() {
    for (const token of this.controlled) token.release();
  }
}

const stage = new PIXI.Container();
const tokens = stage.addChild(new TokenLayer());
let app = null;

function createApp() {
  const view = document.getElementById("board");
  const size = { width: innerWidth, height: innerHeight, resolution: devicePixelRatio, autoDensity: true };
  const looks = { backgroundAlpha: 0, antialias: true, preserveDrawingBuffer: true };
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  const created = Object.assign(new PIXI.Application({ view, autoStart: false, ...size, ...looks }), {
    stage,
  });
  PIXI.Ticker.system.stop();
  return created;
}

const place = (document) => tokens.objects.addChild(new CONFIG.Token.objectClass(document)).draw();

export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  stage,
  tokens,
  interface: stage.addChild(new PIXI.Container()),
  controls: stage.addChild(new PIXI.Container()),
  grid: strict("canvas.grid", {
    size: 100,
    measurePath([a, b]) {
      const spaces = Math.round(Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / this.size);
      return { spaces, distance: spaces * canvas.scene.grid.distance };
    },
  }),
  dimensions: strict("canvas.dimensions", { size: 100, uiScale: 1 }),
  hud: strict("canvas.hud", { element: document.getElementById("hud"), token: tokens.hud }),

  get app() {
    return (app ??= createApp());
  },

  clientCoordinatesFromCanvas: (point) => stage.toGlobal(point),

  async draw(scene) {
    if (canvas.ready) Hooks.callAll("canvasTearDown", canvas);
    for (const token of tokens.placeables) token.destroy();
    Object.assign(canvas, { ready: false, scene });
    if (!scene) return;
    Hooks.callAll("canvasInit", canvas);
    await Promise.all(scene.tokens.map(place));
    canvas.ready = true;
    Hooks.callAll("canvasReady", canvas);
  },
});

/** Paints one frame. Pointer events find tokens where the last frame had them. */
export async function paint() {
  await Promise.all(tokens.placeables.map((token) => token.drawEffects()));
  canvas.app.render();
}

written.addEventListener("Token", ({ detail: { action, document, changes } }) => {
  if (document.parent !== canvas.scene) return;
  if (action === "create") place(document);
  else if (action === "delete") document.object.destroy();
  else if (["name", "actorId", "actorLink", "displayName"].some((key) => key in changes))
    document.object.draw();
  else if ("width" in changes || "height" in changes) document.object.refresh();
  else if ("x" in changes || "y" in changes) document.object.renderFlags.set({ refreshPosition: true });
  else if ("hidden" in changes)
    document.object.renderFlags.set({ refreshState: true, refreshVisibility: true });
});

// A change of flags alone refreshes nothing: that it does in Foundry is not known.
written.addEventListener("ActiveEffect", ({ detail: { document } }) => {
  if (document.parent.documentName !== "Actor") return;
  for (const token of document.parent.getActiveTokens()) token.renderFlags.set({ refreshEffects: true });
});

written.addEventListener("Scene", ({ detail: { action, document } }) => {
  if (action === "delete" && document === canvas.scene) canvas.draw(null);
});
