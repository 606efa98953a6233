/** Objects that complain when asked for something that Foundry does not have. */
import { isInstalled, removed } from "./setup.mjs";

/** What a test has taken away reads as undefined, as it would in a version that lacks it. */
const REMOVED = new Set([...removed].map((name) => name.split(".").at(-1)));

/** The language and its libraries ask any value for these. */
const PROBES = new Set(["then", "toJSON", "toHTML"]);

/** Logs as well as throws, so that a `catch` in the module cannot hide the mistake from a test. */
export function fail(message) {
  const error = new Error(`Stand-in: ${message}`);
  console.error(error.stack);
  throw error;
}

/** A real game system may use what the stand-in lacks. The module is held to it, also in such a world. */
export function isCalledBySystem() {
  if (!isInstalled) return false;
  Error.stackTraceLimit = 50;
  const [, folder] = new RegExp(`${location.origin}/(modules|systems)/`).exec(new Error().stack) ?? [];
  return folder === "systems";
}

/** Fails, unless it is a real game system that asks. */
export function refuse(message) {
  if (!isCalledBySystem()) fail(message);
}

/** A prototype that only failed look-ups reach, so objects keep their identity and private fields. */
function trap(describe, isOptional) {
  return new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
        if (PROBES.has(key) || REMOVED.has(key) || isOptional(key, receiver)) return undefined;
        return refuse(`${describe(receiver)} has no "${key}"`);
      },
    },
  );
}

/** Makes an object strict. Its `optional` keys read as undefined while they are absent. */
export function strict(name, object, optional = []) {
  const isOptional = (key) => optional.includes(key);
  return Object.setPrototypeOf(
    object,
    trap(() => name, isOptional),
  );
}

/** The base of every strict class. */
export class Strict {
  /** Members that may be absent. */
  static optional = [];
}
Object.setPrototypeOf(
  Strict.prototype,
  trap(
    (instance) => instance.constructor.name,
    (key, instance) => instance.constructor.optional.includes(key),
  ),
);

const shapeTraps = new WeakMap();
const isBranch = (value) => value?.constructor === Object;

/** Makes nested data strict against a tree of the fields that it may have, in which `*` is any key. */
export function strictData(data, shape, path) {
  if (!isBranch(data) || !isBranch(shape)) return;
  for (const [key, value] of Object.entries(data)) {
    strictData(value, shape[key] ?? shape["*"], `${path}.${key}`);
  }
  if (!shapeTraps.has(shape)) {
    const isOptional = (key) => key in shape || "*" in shape;
    shapeTraps.set(
      shape,
      trap(() => path, isOptional),
    );
  }
  Object.setPrototypeOf(data, shapeTraps.get(shape));
}

/** Fails on the first key of `data` that the tree `shape` lacks. */
export function checkShape(data, shape, path) {
  if (!isBranch(data) || !isBranch(shape)) return;
  for (const [written, value] of Object.entries(data)) {
    const key = written.replace(/^[-=]=/, "");
    if (!(key in shape || "*" in shape)) fail(`${path} has no field "${key}"`);
    checkShape(value, shape[key] ?? shape["*"], `${path}.${key}`);
  }
}

export function checkKeys(what, object, allowed) {
  const unknown = Object.keys(object).find((key) => !allowed.includes(key));
  if (unknown) refuse(`${what} takes no "${unknown}"`);
}
