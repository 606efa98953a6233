/** `foundry.utils`: the helpers that Foundry offers to modules. */

const ID_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

const isPlain = (value) => value?.constructor === Object;
const isContainer = (value) => typeof value === "object" && value !== null;

export function randomID(length = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
}

export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

export function getType(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value !== "object") return typeof value;
  return [Array, Set, Map].find((type) => value instanceof type)?.name ?? "Object";
}

export function duplicate(value) {
  return JSON.parse(JSON.stringify(value));
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return isContainer(value) && Object.keys(value).length === 0;
}

export function getProperty(object, path) {
  const step = (inner, key) => (isContainer(inner) && key in inner ? inner[key] : undefined);
  return path.split(".").reduce(step, object);
}

export function hasProperty(object, path) {
  return getProperty(object, path) !== undefined;
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((inner, key) => (key in inner ? inner[key] : (inner[key] = {})), object);
  const changed = !(last in holder) || holder[last] !== value;
  holder[last] = value;
  return changed;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.length ? getProperty(object, keys.join(".")) : object;
  return isContainer(holder) && last in holder && delete holder[last];
}

/** Dots split keys at every depth, which is why a uuid cannot be a key in a flag. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  const leaves = Object.entries(object).flatMap(([key, value]) => {
    if (!isPlain(value) || isEmpty(value)) return [[key, value]];
    return Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf]);
  });
  return Object.fromEntries(leaves);
}

/** Objects merge key by key; arrays and all other values replace. */
export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, overwrite = true, performDeletions = false } = options;
  const merge = (target, changes) => {
    for (const [key, value] of Object.entries(changes)) {
      if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (!isPlain(value)) target[key] = overwrite || !(key in target) ? value : target[key];
      else target[key] = merge(key in target && isPlain(target[key]) ? target[key] : {}, value);
    }
    return target;
  };
  const dotted = Object.keys(other).some((key) => key.includes("."));
  return merge(inplace ? original : deepClone(original), dotted ? expandObject(other) : other);
}

export function objectsEqual(a, b) {
  if (!isContainer(a) || !isContainer(b)) return a === b;
  const keys = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => key in b && objectsEqual(a[key], b[key]));
}

/** The part of `other` that would change `original`. */
export function diffObject(original, other) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    const before = key in original ? original[key] : undefined;
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isPlain(value) && isPlain(before)) {
      const inner = diffObject(before, value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !objectsEqual(before, value)) diff[key] = value;
  }
  return diff;
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

export function isNewerVersion(version, other) {
  return String(version).localeCompare(String(other), "en", { numeric: true }) > 0;
}

export function getRoute(path) {
  return `/${path.replace(/^\//, "")}`;
}

export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

/** Runs at most `max` of the functions given to it at a time, in order. */
export class Semaphore {
  #waiting = [];
  #active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  get active() {
    return this.#active;
  }

  get remaining() {
    return this.#waiting.length;
  }

  add(task, ...args) {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => (async () => task(...args))().then(resolve, reject));
      this.#advance();
    });
  }

  async #advance() {
    if (this.#active >= this.max || !this.#waiting.length) return;
    this.#active += 1;
    await this.#waiting.shift()();
    this.#active -= 1;
    this.#advance();
  }
}
