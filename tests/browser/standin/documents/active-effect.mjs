import { Hooks } from "../common/hooks.mjs";
import { generation, removed } from "../common/setup.mjs";
import { checkShape } from "../common/strict.mjs";
import { deepClone, expandObject, getProperty, setProperty } from "../common/utils.mjs";
import { Document } from "./document.mjs";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const isNumber = (value) => typeof value === "number";

/** As in Foundry, adding to a string joins the two, and only numbers are upgraded or downgraded. */
const OPERATIONS = {
  multiply: (current, value) => (isNumber(current) ? current * value : current),
  add(current, value) {
    if (current instanceof Set) return new Set([...current, value]);
    return Array.isArray(current) ? [...current, value] : (current ?? 0) + value;
  },
  subtract: (current, value) => (current ?? 0) - value,
  downgrade: (current, value) => (isNumber(current) ? Math.min(current, value) : current),
  upgrade: (current, value) => (isNumber(current) ? Math.max(current, value) : current),
  override: (_, value) => value,
};

function castLike(current, value) {
  if (typeof current === "string" || Array.isArray(current)) return String(value);
  if (typeof current === "boolean") return String(value) === "true";
  return Number.isNumeric(value) ? Number(value) : value;
}

/** Effect data with the changes `{key, type, value}` in this generation's shape. */
export function withChanges(changes) {
  if (generation === 14)
    return { system: { changes: changes.map((change) => ({ phase: "initial", ...change })) } };
  return {
    changes: changes.map(({ key, type, value }) => ({ key, mode: MODES.indexOf(type), value: `${value}` })),
  };
}

/** The changes of an effect in v14's shape, whichever generation this is. */
export function changesOf(effect) {
  const changes = generation === 14 ? effect.system.changes : effect.changes;
  return changes
    .filter(({ key }) => !removed.has(`effect:${key}`))
    .map(({ key, value, mode, type: named, phase = "initial", priority }) => {
      const type = generation === 14 ? named : MODES[mode];
      return { key, value, type, phase, priority: priority ?? MODES.indexOf(type) * 10 };
    });
}

/** A reference such as `@conMod` is filled in for a number, and stays as it is in a text. */
function resolved(value, current, data) {
  if (!isNumber(current) || typeof value !== "string" || Number.isNumeric(value)) return value;
  try {
    return new Roll(value || "0", data).evaluateSync({ strict: false }).total;
  } catch {
    return 0; // Real sheets hold mistyped formulas, and load all the same.
  }
}

/** Keys outside `system` are left to the game system, which reads them when it rolls. */
function applyChange(actor, change, data = {}) {
  const { key, type, value } = change;
  if (type === "custom") return void Hooks.call("applyActiveEffect", actor, change);
  if (!key.startsWith("system.")) return;
  checkShape(expandObject({ [key]: null }).system, actor.constructor.systemFields, "the effect key system");
  const current = getProperty(actor, key);
  const changed = OPERATIONS[type](current, castLike(current, resolved(value, current, data)));
  if (changed !== undefined) setProperty(actor, key, changed);
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  /** Foundry stores every change whole, with the defaults filled in. */
  static _complete(data) {
    const source = super._complete(data);
    if (generation === 14) {
      // v14 takes the changes in their old place too.
      const changes = "changes" in data ? data.changes : source.system.changes;
      const whole = ({ mode, ...change }) => ({
        type: MODES[mode],
        phase: "initial",
        priority: null,
        ...change,
      });
      return { ...source, system: { ...source.system, changes: changes.map(whole) } };
    }
    const whole = ({ key, mode = 2, value, priority = null }) => ({ key, mode, value: `${value}`, priority });
    return { ...source, changes: source.changes.map(whole) };
  }

  static applyChange(actor, change, { replacementData } = {}) {
    applyChange(actor, change, replacementData);
  }

  apply(actor, change) {
    applyChange(actor, change);
  }

  static async fromStatusEffect(statusId) {
    const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect`);
    const { id, name, changes = [], ...rest } = deepClone(status);
    const icon = generation === 14 && { showIcon: 2 };
    const data = {
      ...rest,
      ...icon,
      ...(generation === 14 ? withChanges(changes) : { changes }),
      name: game.i18n.localize(name),
      statuses: [id],
    };
    return new this.implementation(data);
  }

  _preCreate() {
    super._preCreate();
    if (generation === 14) this.start = { combat: game.combat };
  }

  prepareData() {
    this.statuses = new Set(this._source.statuses);
  }

  get isSuppressed() {
    return false;
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  get item() {
    return this.parent?.documentName === "Item" ? this.parent : null;
  }

  get actor() {
    return this.item ? this.item.actor : this.parent;
  }

  get target() {
    return this.transfer ? this.actor : this.parent;
  }

  get isTemporary() {
    if (generation === 14) return this.duration.value !== null || this.duration.expiry !== null;
    const { seconds, rounds, turns } = this.duration;
    return Boolean(seconds || rounds || turns || this.statuses.size);
  }
}

export function showsIcon(effect) {
  return generation === 14 && effect.showIcon !== 1 ? effect.showIcon === 2 : effect.isTemporary;
}
