import { removedUnder } from "../common/setup.mjs";
import { fail, strictData } from "../common/strict.mjs";
import { deepClone, deleteProperty, mergeObject } from "../common/utils.mjs";
import { applyChange, changesOf } from "./active-effect.mjs";
import { Document } from "./document.mjs";

/** A document whose `system` data belongs to the game system. */
class SystemDocument extends Document {
  static systemFields = {};

  /** The stored `system` data of a new document of this type. */
  static systemDefaults() {
    return {};
  }

  static _complete(data) {
    const source = super._complete(data);
    source.system = mergeObject(deepClone(this.systemDefaults(source.type)), source.system);
    return source;
  }

  getRollData() {
    return deepClone(this.system);
  }
}

export class Item extends SystemDocument {
  static documentName = "Item";
  static embedded = { ActiveEffect: "effects" };

  get actor() {
    return this.parent;
  }

  prepareData() {
    strictData(this.system, this.constructor.systemFields, "item.system");
  }
}

export class Actor extends SystemDocument {
  static documentName = "Actor";
  static embedded = { ActiveEffect: "effects", Item: "items" };

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get itemTypes() {
    const types = this.constructor.itemTypes ?? [];
    return Object.fromEntries(types.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  get inCombat() {
    return game.combat?.combatants.some(({ actor }) => actor === this) ?? false;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  prepareData() {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    this.prepareBaseData();
    this.applyActiveEffects("initial");
    this.prepareDerivedData();
    this.applyActiveEffects("final");
    for (const path of removedUnder("system.")) deleteProperty(this.system, path);
    strictData(this.system, this.constructor.systemFields, "actor.system");
  }

  prepareBaseData() {}

  prepareDerivedData() {}

  applyActiveEffects(phase) {
    const changes = this.appliedEffects.flatMap(changesOf).filter((change) => change.phase === phase);
    for (const change of changes.sort((a, b) => a.priority - b.priority)) applyChange(this, change);
  }

  _preCreate() {
    super._preCreate();
    if (!game.documentTypes.Actor.includes(this.type)) fail(`there is no actor type "${this.type}"`);
  }

  /** Only the tokens of the viewed scene. */
  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.object);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    return tokens.filter((token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  async getTokenDocument(data = {}, options = {}) {
    const source = { ...this.toObject().prototypeToken, actorId: this.id, ...data };
    return new CONFIG.Token.documentClass({ ...source, name: source.name || this.name }, options);
  }

  /** Removes every effect whose only status this is, whoever placed it. */
  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(statusId);
    const present = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(statusId));
    if (present.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map(({ id }) => id),
      );
      return false;
    }
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return effect.constructor.create(effect, { parent: this });
  }
}
