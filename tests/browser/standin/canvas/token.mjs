import { Hooks } from "../common/hooks.mjs";
import { checkKeys, strict } from "../common/strict.mjs";
import { showsIcon } from "../documents/active-effect.mjs";

const FLAGS = "refresh refreshSize refreshPosition refreshState refreshEffects refreshVisibility".split(" ");
const DISC_COLOURS = { [-1]: 0x7a4a3c, 0: 0x77704a, 1: 0x3f6480 };
const ICON_SIZE = 20;

function label(text, fontSize, anchorY) {
  const sprite = new PIXI.Text(text, Object.assign(CONFIG.canvasTextStyle.clone(), { fontSize }));
  sprite.anchor.set(0.5, anchorY);
  return sprite;
}

/** A token on the canvas. Its portrait is a lettered disc. */
export class Token extends PIXI.Container {
  hover = false;
  controlled = false;
  isPreview = false;
  effects = null;
  #pending = null;

  /** Like Foundry, gathers flags and refreshes once. */
  renderFlags = strict("token.renderFlags", {
    set: ({ redraw, ...flags }) => {
      checkKeys("a token's render flags", flags, FLAGS);
      if (redraw) return void this.draw();
      if (!this.#pending) queueMicrotask(() => this.#applyRenderFlags());
      this.#pending = { ...this.#pending, ...flags };
    },
  });

  constructor(document) {
    super();
    Object.assign(this, { document, eventMode: "static" });
    this.on("pointerover", () => this.#setHover(true));
    this.on("pointerout", () => this.#setHover(false));
    this.on("pointerdown", (event) => this.#onPointerDown(event));
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get scene() {
    return this.document.parent;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isVisible() {
    return !this.document.hidden || game.user.isGM;
  }

  get w() {
    return this.document.width * canvas.grid.size;
  }

  get h() {
    return this.document.height * canvas.grid.size;
  }

  get center() {
    return new PIXI.Point(this.x + this.w / 2, this.y + this.h / 2);
  }

  /** Destroys every child first, those of modules too. */
  async draw() {
    for (const child of this.removeChildren()) child.destroy({ children: true });
    const { w, h } = this;
    const [x, y] = [w / 2, h / 2];
    const disc = new PIXI.Graphics()
      .lineStyle(3, 0xd8d2c0)
      .beginFill(DISC_COLOURS[this.document.disposition]);
    this.addChild(disc.drawEllipse(x, y, w / 2 - 3, h / 2 - 3));
    this.addChild(label(this.name.charAt(0), h * 0.4, 0.5)).position.set(x, y);
    if (this.document.displayName) this.addChild(label(this.name, 15, 0)).position.set(x, h + 2);
    this.effects = this.addChild(new PIXI.Container());
    Hooks.callAll("drawToken", this);
    this.refresh();
    return this;
  }

  refresh() {
    this.renderFlags.set(Object.fromEntries(FLAGS.map((flag) => [flag, true])));
    return this;
  }

  #applyRenderFlags() {
    const flags = this.#pending;
    this.#pending = null;
    if (this.destroyed) return;
    this.position.set(this.document.x, this.document.y);
    this.hitArea = new PIXI.Rectangle(0, 0, this.w, this.h);
    Object.assign(this, { visible: this.isVisible, alpha: this.document.hidden ? 0.5 : 1 });
    Hooks.callAll("refreshToken", this, flags);
  }

  /** Draws the status icons down the left edge, where Foundry has them. */
  async drawEffects() {
    const shown = this.actor?.appliedEffects.filter((effect) => effect.img && showsIcon(effect)) ?? [];
    const textures = await Promise.all(shown.map(({ img }) => PIXI.Texture.fromURL(img)));
    if (this.destroyed) return;
    for (const child of this.effects.removeChildren()) child.destroy();
    textures.forEach((texture, index) => {
      const y = index * ICON_SIZE;
      this.effects.addChild(
        new PIXI.Graphics().beginFill(0, 0.5).drawRoundedRect(0, y, ICON_SIZE, ICON_SIZE, 2),
      );
      Object.assign(this.effects.addChild(new PIXI.Sprite(texture)), {
        y,
        width: ICON_SIZE,
        height: ICON_SIZE,
      });
    });
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    this.#setControlled(false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers) game.user.targets.clear();
    game.user.targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  destroy() {
    game.user.targets.delete(this);
    if (canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    Hooks.callAll("destroyToken", this);
    super.destroy({ children: true });
  }

  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.renderFlags.set({ refreshState: true });
    Hooks.callAll("controlToken", this, controlled);
  }

  #setHover(hover) {
    if (this.hover === hover) return;
    this.hover = hover;
    this.renderFlags.set({ refreshState: true });
    Hooks.callAll("hoverToken", this, hover);
  }

  #onPointerDown(event) {
    canvas.tokens.hud.close();
    if (this.control() && event.button === 2) canvas.tokens.hud.bind(this);
  }
}
