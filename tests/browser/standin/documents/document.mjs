import { Collection } from "../common/collection.mjs";
import { CONST } from "../common/constants.mjs";
import { generation } from "../common/setup.mjs";
import { Strict, fail, isCalledBySystem } from "../common/strict.mjs";
import { deepClone, diffObject, getProperty, mergeObject, objectsEqual, randomID } from "../common/utils.mjs";
import { DELETION, createDocuments, deleteDocuments, normalize, updateDocuments } from "./database.mjs";
import { checkFlagScope, checkWrite, defaults } from "./schemas.mjs";

/** What all documents share: a stored source, prepared fields, embedded documents, flags and ownership. */
export class Document extends Strict {
  static documentName = "Document";

  /** The field that holds each kind of embedded document. */
  static embedded = {};

  /** The tree of fields that the game system allows under `system`. */
  static systemFields = null;

  constructor(data = {}, { parent = null } = {}) {
    super();
    Object.defineProperty(this, "parent", { value: parent });
    for (const field of Object.values(this.constructor.embedded)) this[field] = new Collection();
    this._source = this.constructor._complete(data);
    this.reset();
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  /** A source with every default filled in, no unknown field, and an id on every embedded document. */
  static _complete(data) {
    const source = deepClone(defaults(this.documentName));
    const known = Object.entries(data).filter(([field]) => field in source);
    mergeObject(source, deepClone(Object.fromEntries(known)));
    const model = this._modelOf(source);
    if (model) source.system = model.cleanData(model.migrateData(source.system));
    for (const [name, field] of Object.entries(this.embedded)) {
      const complete = (child) =>
        CONFIG[name].documentClass._complete({ ...child, _id: child._id ?? randomID() });
      source[field] = source[field].map(complete);
    }
    return source;
  }

  static migrateData(data) {
    return data;
  }

  /** The class of its `system` data, if the game system declares one. */
  static _modelOf(source) {
    return "type" in source ? CONFIG[this.documentName].dataModels[source.type] : undefined;
  }

  static _preUpdateOperation() {}

  static async create(data, operation = {}) {
    const created = await this.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  static createDocuments(sources, operation = {}) {
    return createDocuments(this.implementation, sources, operation);
  }

  static updateDocuments(updates, operation = {}) {
    return updateDocuments(this.implementation, updates, operation);
  }

  static deleteDocuments(ids, operation = {}) {
    return deleteDocuments(this.implementation, ids, operation);
  }

  get id() {
    return this._source._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.players.some((user) => this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user) {
    if (this.parent && !("ownership" in this)) return this.parent.getUserLevel(user);
    const { ownership = {} } = this._source;
    return ownership[user.id] ?? ownership.default ?? 0;
  }

  testUserPermission(user, level) {
    const needed = typeof level === "string" ? CONST.DOCUMENT_OWNERSHIP_LEVELS[level] : level;
    return user.isGM || this.getUserLevel(user) >= needed;
  }

  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }

  _cleanChanges(changes) {
    const model = "system" in changes && this.constructor._modelOf(this._source);
    return model ? { ...changes, system: model.cleanData(changes.system, { partial: true }) } : changes;
  }

  _adopt(source) {
    this._source = this.constructor._complete(source);
    this.reset();
  }

  /** Rebuilds the prepared fields from the source. Embedded documents keep their identity. */
  reset() {
    const embeddedFields = Object.values(this.constructor.embedded);
    for (const [key, value] of Object.entries(this._source)) {
      if (!embeddedFields.includes(key)) this[key] = deepClone(value);
    }
    const model = this.constructor._modelOf(this._source);
    if (model) this.system = new model(this._source.system, { parent: this });
    for (const [name, field] of Object.entries(this.constructor.embedded)) {
      const known = new Map(this[field].entries());
      this[field].clear();
      for (const source of this._source[field]) {
        const child = known.get(source._id) ?? new CONFIG[name].documentClass(source, { parent: this });
        if (!objectsEqual(child._source, source)) child._adopt(source);
        this[field].set(source._id, child);
      }
    }
    if (this._isPreparedNow) this.prepareData();
  }

  get _isPreparedNow() {
    return true;
  }

  prepareData() {
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.prepareDerivedData();
  }

  prepareBaseData() {}
  prepareEmbeddedDocuments() {}
  prepareDerivedData() {}

  _preCreate() {
    if ("name" in this._source && !this._source.name) fail(`a new ${this.documentName} needs a name`);
  }

  _preUpdate() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
  render() {}

  toObject() {
    const source = deepClone(this._source);
    for (const field of Object.values(this.constructor.embedded)) {
      source[field] = this[field].map((child) => child.toObject());
    }
    return source;
  }

  toJSON() {
    return this.toObject();
  }

  updateSource(given) {
    const changes = normalize(given);
    if (!isCalledBySystem()) checkWrite(this.constructor, changes);
    const difference = diffObject(this._source, changes);
    this._adopt(mergeObject(this.toObject(), changes, { performDeletions: true }));
    return difference;
  }

  clone(given = {}, { keepId = false, save = false, parent = this.parent } = {}) {
    const changes = normalize(given);
    checkWrite(this.constructor, changes);
    const source = mergeObject(this.toObject(), changes, { performDeletions: true });
    if (!keepId) source._id = null;
    return save
      ? this.constructor.create(source, { parent, keepId })
      : new this.constructor(source, { parent });
  }

  async update(changes, operation = {}) {
    const update = { ...changes, _id: this.id };
    return (await this.constructor.updateDocuments([update], { ...operation, parent: this.parent }))[0];
  }

  async delete(operation = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...operation, parent: this.parent }))[0];
  }

  getFlag(scope, key) {
    checkFlagScope(scope);
    return getProperty(this.flags, `${scope}.${key}`);
  }

  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  unsetFlag(scope, key) {
    const path = `flags.${scope}.${key}`;
    return this.update(generation === 14 ? { [path]: DELETION } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  getEmbeddedCollection(name) {
    return this[this.constructor.embedded[name] ?? fail(`${this.documentName} embeds no ${name}`)];
  }

  getEmbeddedDocument(name, id) {
    return this.getEmbeddedCollection(name).get(id);
  }

  createEmbeddedDocuments(name, sources, operation = {}) {
    return CONFIG[name].documentClass.createDocuments(sources, { ...operation, parent: this });
  }

  updateEmbeddedDocuments(name, updates, operation = {}) {
    return CONFIG[name].documentClass.updateDocuments(updates, { ...operation, parent: this });
  }

  deleteEmbeddedDocuments(name, ids, operation = {}) {
    return CONFIG[name].documentClass.deleteDocuments(ids, { ...operation, parent: this });
  }
}
