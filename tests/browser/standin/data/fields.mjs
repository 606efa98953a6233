/** `foundry.data.fields`: they fill in defaults, cast what is written, and drop what a schema lacks. */
import { deepClone, getType, mergeObject } from "../common/utils.mjs";

const isObject = (value) => getType(value) === "Object";
const isDeletion = (key) => key.startsWith("-=");
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export class DataField {
  constructor(options = {}) {
    Object.assign(this, { options }, this.constructor._defaults, options);
  }

  static get _defaults() {
    return { required: false, nullable: false, initial: undefined };
  }

  getInitialValue(data) {
    if (this.initial instanceof Function) return this.initial(data);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required ? this._empty() : undefined;
  }

  /** With `partial`, the value is a change, and what it leaves out stays out. */
  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    return this._cleanType(this._cast(value), options);
  }

  initialize(value) {
    return deepClone(value);
  }

  validate() {}

  _empty() {
    return this.nullable ? null : undefined;
  }

  _cast(value) {
    return value;
  }

  _cleanType(value) {
    return value;
  }

  _getField(path) {
    return path.length ? undefined : this;
  }
}

const withDefaults = (Base, defaults) =>
  class extends Base {
    static get _defaults() {
      return mergeObject(super._defaults, defaults);
    }
  };

export class BooleanField extends withDefaults(DataField, { required: true, initial: false }) {
  _cast(value) {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

export class NumberField extends withDefaults(DataField, { nullable: true, initial: null }) {
  _cast(value) {
    return value === "" && this.nullable ? null : Number(value);
  }

  _cleanType(value) {
    if (value === null) return null;
    return Math.clamp(this.integer ? Math.round(value) : value, this.min ?? -Infinity, this.max ?? Infinity);
  }
}

export class StringField extends DataField {
  _empty() {
    return this.nullable ? null : "";
  }

  _cast(value) {
    return String(value).trim();
  }
}

export class ObjectField extends withDefaults(DataField, { required: true }) {
  _empty() {
    return {};
  }

  _cast(value) {
    return isObject(value) ? value : {};
  }
}

export class TypedObjectField extends ObjectField {
  constructor(element, options) {
    super(options);
    this.element = element;
  }

  initialize(value, model) {
    return value && mapValues(value, (inner) => this.element.initialize(inner, model));
  }

  _cleanType(value, options) {
    return mapValues(value, (inner, key) => (isDeletion(key) ? inner : this.element.clean(inner, options)));
  }
}

export class SchemaField extends ObjectField {
  constructor(fields, options) {
    super(options);
    this.fields = fields;
  }

  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    return initial && this._cleanType(initial, {});
  }

  initialize(value, model) {
    return value && mapValues(this.fields, (field, name) => field.initialize(value[name], model));
  }

  getField(path) {
    return this._getField(path.split("."));
  }

  _cleanType(value, options) {
    const names = Object.keys(this.fields).filter((name) => !options.partial || name in value);
    return Object.fromEntries(names.map((name) => [name, this.fields[name].clean(value[name], options)]));
  }

  _getField([name, ...rest]) {
    return name === undefined ? this : this.fields[name]?._getField(rest);
  }
}

export class ArrayField extends withDefaults(DataField, { required: true }) {
  constructor(element, options) {
    super(options);
    this.element = element;
  }

  initialize(value, model) {
    return value?.map((inner) => this.element.initialize(inner, model));
  }

  _empty() {
    return [];
  }

  _cast(value) {
    if (isObject(value)) return Object.values(value);
    return value instanceof Set ? [...value] : [value].flat();
  }

  _cleanType(value, options) {
    return value.map((inner) => this.element.clean(inner, { ...options, partial: false }));
  }
}

export class SetField extends ArrayField {
  initialize(value, model) {
    return value && new Set(super.initialize(value, model));
  }
}

export const HTMLField = withDefaults(StringField, { required: true });
export const ColorField = withDefaults(StringField, { nullable: true, initial: null });
export const DocumentUUIDField = ColorField;

export class ForeignDocumentField extends ColorField {
  constructor(_model, options) {
    super(options);
  }
}
