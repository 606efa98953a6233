import { generation, removedUnder } from "../common/setup.mjs";
import { fail, strictData } from "../common/strict.mjs";
import { deepClone, deleteProperty, mergeObject } from "../common/utils.mjs";
import { changesOf } from "./active-effect.mjs";
import { Document } from "./document.mjs";

/** A document whose `system` data belongs to the game system. */
class SystemDocument extends Document {
  static systemFields = {};

  /** The stored `system` data of a new document of this type. */
  static systemDefaults() {
    return {};
  }

  static _complete(data) {
    const system = mergeObject(deepClone(this.systemDefaults(data.type)), deepClone(data.system));
    return super._complete({ ...data, system });
  }

  getRollData() {
    return { ...this.system };
  }
}

export class Item extends SystemDocument {
  static documentName = "Item";
  static embedded = { ActiveEffect: "effects" };

  get actor() {
    return this.parent;
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  /** While its actor is being reset, an item waits until the actor's own fields are in place. */
  get _isPreparedNow() {
    return this.parent?._areItemsDue !== false;
  }

  prepareData() {
    super.prepareData();
    strictData(this.system, this.constructor.systemFields, "item.system");
  }
}

export class Actor extends SystemDocument {
  static documentName = "Actor";
  static embedded = { ActiveEffect: "effects", Item: "items" };
  static optional = ["_areItemsDue"];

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

  reset() {
    this._areItemsDue = false;
    super.reset();
  }

  prepareData() {
    Object.assign(this, { overrides: {}, statuses: new Set() });
    const updateSource = (prototypeToken) => this.updateSource({ prototypeToken });
    Object.defineProperty(this.prototypeToken, "updateSource", { value: updateSource, configurable: true });
    super.prepareData();
    if (generation === 14) this.applyActiveEffects("final");
    for (const path of removedUnder("system.")) deleteProperty(this.system, path);
    strictData(this.system, this.constructor.systemFields, "actor.system");
  }

  prepareEmbeddedDocuments() {
    this._areItemsDue = true;
    for (const item of this.items) item.reset();
    this.applyActiveEffects("initial");
  }

  applyActiveEffects(phase = "initial") {
    const effects = this.appliedEffects;
    this.statuses = new Set(effects.flatMap((effect) => [...effect.statuses]));
    const changes = effects
      .flatMap((effect) => changesOf(effect).map((change) => ({ ...change, effect })))
      .filter((change) => change.phase === phase);
    for (const change of changes.sort((a, b) => a.priority - b.priority)) {
      if (generation === 13) change.effect.apply(this, change);
      else change.effect.constructor.applyChange(this, change, { replacementData: this.getRollData() });
    }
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
