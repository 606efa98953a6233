/** `foundry.abstract`: the typed `system` data that a game system declares. */
import { deepClone } from "../common/utils.mjs";
import { ArrayField, ObjectField, SchemaField } from "./fields.mjs";

const schemas = new Map();

export class DataModel {
  constructor(data = {}, { parent = null } = {}) {
    const source = this.constructor.cleanData(deepClone(data));
    Object.defineProperties(this, { parent: { value: parent }, _source: { value: source } });
    const values = Object.entries(this.schema.initialize(source, this));
    for (const [name, value] of values)
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }

  static defineSchema() {
    return {};
  }

  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }

  static cleanData(data, options) {
    return this.schema.clean(data, options);
  }

  static migrateData(data) {
    return data;
  }

  get schema() {
    return this.constructor.schema;
  }

  toObject() {
    return deepClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData() {}
  prepareDerivedData() {}
}

export class ActiveEffectTypeDataModel extends TypeDataModel {
  static defineSchema() {
    return { changes: new ArrayField(new ObjectField()) };
  }
}
