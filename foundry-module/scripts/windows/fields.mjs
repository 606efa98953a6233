/** Forms as data: templates/windows/fields.hbs draws a list of sections, and `readFields` reads it back. */

import { spoken, t, word } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";

/**
 * @typedef {object} Field
 * @property {string} name The path of its value in a command, such as `dice.location`.
 * @property {"text" | "number" | "checkbox" | "select"} type
 * @property {string} label
 * @property {unknown} [value] What it shows, if not what is at its path.
 * @property {string} [placeholder] What applies while it is empty.
 * @property {Option[]} [options]
 * @property {string} [gone] What to call a value that is not among the options.
 * @property {(text: string) => unknown} [parse]
 * @property {(value: unknown) => string} [show]
 * @property {boolean} [required]
 * @property {boolean} [autofocus]
 * @property {boolean} [wide] Half of the form, and not a third.
 * @property {boolean} [full] All of its width.
 * @property {string} [step]
 * @property {number} [min]
 * @property {number} [max]
 *
 * @typedef {{value: string, label: string, group?: string}} Option
 * @typedef {{fields: Field[], title?: string, hint?: string, folded?: boolean}} Section
 */

/** The most that the protocol takes. A form says so itself, since its action may have to wait in the queue. */
const LARGEST = 1_000_000;

/**
 * @param {string} name
 * @param {Partial<Field>} [more]
 * @returns {Field}
 */
export function number(name, more) {
  return { name, type: "number", label: word(name), parse: Number, min: -LARGEST, max: LARGEST, ...more };
}

/**
 * @param {string} name
 * @param {Partial<Field>} [more]
 * @returns {Field}
 */
export function text(name, more) {
  return { name, type: "text", label: word(name), ...more };
}

/**
 * @param {string} name
 * @returns {Field}
 */
export function flag(name) {
  return { name, type: "checkbox", label: word(name), wide: true };
}

/**
 * @param {string} name
 * @param {(Option | string)[]} choices
 * @param {Partial<Field>} [more]
 * @returns {Field}
 */
export function choice(name, choices, more) {
  const options = choices.map((value) => (typeof value === "string" ? { value, label: word(value) } : value));
  return { name, type: "select", label: word(name), options, wide: true, ...more };
}

/**
 * Words between commas, or "none".
 * @param {string} name
 * @param {Partial<Field>} [more]
 */
export function words(name, more) {
  return text(name, { ...more, parse: itemsIn, show: listed, wide: true });
}

/**
 * A number for each of some words, as in "silver 2, holy water 3".
 * @param {string} name
 * @param {Partial<Field>} [more]
 */
export function numbersByWord(name, more) {
  /** @param {string} item */
  const pair = (item) => {
    const [, key, times] = /^(.+?)[_:=]+x?([\d.]+)$/.exec(item) ?? [];
    if (key) return [key, Number(times)];
    throw new Refusal({ code: "no_number", message: t("Form.NeedsNumber", { word: spoken(item) }) });
  };
  /** @param {string} typed */
  const parse = (typed) => Object.fromEntries(itemsIn(typed).map(pair));
  return text(name, { ...more, parse, show: listed, wide: true });
}

/** @param {string} typed */
function itemsIn(typed) {
  const items = typed.split(",").map((item) => item.trim().toLowerCase().replace(/\s+/g, "_"));
  return items.filter((item) => item && item !== "none");
}

/**
 * @param {any} value A number, a list, or numbers by word, at any depth.
 * @returns {string}
 */
export function listed(value) {
  if (typeof value !== "object") return String(value);
  const items = Array.isArray(value)
    ? value
    : Object.entries(value).map(
        ([key, each]) => `${key} ${each instanceof Object ? `(${listed(each)})` : each}`,
      );
  return spoken(items.join(", ")) || "none";
}

/**
 * A die's total, or its faces in any spelling: `11`, `3 4 4`, `3+4+4`.
 * @param {string} name
 * @param {{count: number, sides: number}} die
 * @param {string} [placeholder]
 * @returns {Field}
 */
export function die(name, { count, sides }, placeholder) {
  const label = t("Form.Die", { name: word(name), die: `${count > 1 ? count : ""}d${sides}` });
  /** @param {string} text */
  const parse = (text) => {
    const faces = text.split(/[\s,+]+/).map(Number);
    const dice = faces.length === 1 ? count : 1;
    const possible = faces.every((face) => Number.isInteger(face) && face >= dice && face <= dice * sides);
    if (possible && [1, count].includes(faces.length)) return faces.length === 1 ? faces[0] : faces;
    // Said here and not by the ledger, because a hit may wait in the queue long after its form has closed.
    throw new Refusal({ code: "impossible_die", message: t("Form.ImpossibleDie", { die: label, text }) });
  };
  return { name: `dice.${name}`, type: "text", label, placeholder, parse };
}

/**
 * Declared fields as an open section, and a folded one for each heading that they name.
 * @param {Protocol.Field[]} declared
 * @param {(field: Protocol.Field) => Field | Field[]} inputsFor
 * @returns {Section[]}
 */
export function inSections(declared, inputsFor) {
  const titles = new Set(["", ...declared.map(({ section = "" }) => section)]);
  return [...titles].map((title) => ({
    title,
    folded: Boolean(title),
    fields: declared.filter(({ section = "" }) => section === title).flatMap(inputsFor),
  }));
}

/**
 * Sections as their template wants them, filled in. One that holds a value is not folded away.
 * @param {Section[]} sections
 * @param {object} values
 */
export function filled(sections, values) {
  return sections
    .filter(({ fields }) => fields.length)
    .map((section) => {
      const fields = section.fields.map((field) =>
        fill(field, field.value ?? foundry.utils.getProperty(values, field.name)),
      );
      return { ...section, fields, open: fields.some(({ value }) => value) };
    });
}

/**
 * @param {Field} field
 * @param {unknown} given
 */
function fill(field, given) {
  const shown = given && field.show ? field.show(given) : given;
  const value = field.type === "checkbox" ? Boolean(given) : [shown ?? ""].flat().join(" ");
  const options = field.options ?? [];
  // An action may name a creature that has retired, or what the tables have since dropped.
  const dropped = typeof value === "string" && value && !options.some((option) => option.value === value);
  const all = dropped ? [...options, { value, label: field.gone ?? word(value) }] : options;
  const groups = [...Map.groupBy(all, ({ group }) => group)].map(([label, members]) => ({
    label,
    options: members.map((option) => ({ ...option, selected: option.value === value })),
  }));
  return { ...field, value, groups, hasBlank: !(field.required && value) };
}

/**
 * What is filled in, by field name. An empty field and an unticked box are left out.
 * @param {HTMLElement} form
 * @param {Section[]} sections
 * @returns {Record<string, unknown>}
 * @throws {Refusal}
 */
export function readFields(form, sections) {
  const entries = sections
    .flatMap(({ fields }) => fields)
    .flatMap(({ name, type, parse = String }) => {
      const input = inputOf(form, name);
      if (type === "checkbox") return input.checked ? [[name, true]] : [];
      const text = input.value.trim();
      return text ? [[name, parse(text)]] : [];
    });
  return Object.fromEntries(entries);
}

/**
 * @param {HTMLElement} form
 * @param {string} name
 */
export function inputOf(form, name) {
  return /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (form).elements.namedItem(name));
}
