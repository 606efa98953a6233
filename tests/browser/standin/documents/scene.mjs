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

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }
}

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = { Token: "tokens" };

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
