import { generation } from "../common/setup.mjs";
import { mergeObject } from "../common/utils.mjs";
import { Document } from "./document.mjs";

/** The base actor's source as one unlinked token has changed it. */
function applyDelta(base, { effects = [], items = [], ...fields }) {
  const overlay = (inherited, own) => {
    const byId = new Map([...inherited, ...own].map((source) => [source._id, source]));
    return [...byId.values()].filter((source) => !source._tombstone);
  };
  const source = mergeObject(base, fields);
  return { ...source, effects: overlay(source.effects, effects), items: overlay(source.items, items) };
}

const ownActors = new WeakMap();

export class TokenDocument extends Document {
  static documentName = "Token";

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    return this.actorLink ? this.baseActor : (ownActors.get(this) ?? null);
  }

  get isLinked() {
    return this.actorLink;
  }

  /** The token on the canvas, while its scene is viewed. */
  get object() {
    return (this.parent === canvas.scene && canvas.tokens.get(this.id)) || null;
  }

  get combatant() {
    return game.combat?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  prepareData() {
    if (this.actorLink || !this.baseActor) return void ownActors.delete(this);
    const source = applyDelta(this.baseActor.toObject(), this._source.delta);
    if (ownActors.has(this)) ownActors.get(this)._adopt(source);
    else ownActors.set(this, new CONFIG.Actor.documentClass(source, { parent: this }));
  }

  getCenterPoint({ x, y, width, height } = this) {
    const { size } = this.parent.grid;
    return { x: x + (width * size) / 2, y: y + (height * size) / 2, elevation: 0 };
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";
}

export class Level extends Document {
  static documentName = "Level";
}

/** Whatever its type, the grid measures as a square one. */
export class Scene extends Document {
  static documentName = "Scene";
  static embedded = { Token: "tokens", Wall: "walls", ...(generation === 14 && { Level: "levels" }) };

  prepareData() {
    const { size } = this.grid;
    const middle = (at) => (Math.floor(at / size) + 0.5) * size;
    this.grid = { ...this.grid, getCenterPoint: ({ x, y }) => ({ x: middle(x), y: middle(y) }) };
    const [sceneX, sceneY] = [this.width, this.height].map(
      (n) => Math.ceil((n * this.padding) / size) * size,
    );
    this.dimensions = { sceneX, sceneY, sceneWidth: this.width, sceneHeight: this.height };
  }

  get isView() {
    return canvas.scene === this;
  }

  async view() {
    await canvas.draw(this);
    return this;
  }

  _onBaseActorChange(actorId) {
    for (const token of this.tokens) if (token.actorId === actorId) token.reset();
  }
}
