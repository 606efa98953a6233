/** Elements from data. Strings only ever become text nodes or attribute values, never markup. */

import { figureSvg } from "../../../../foundry-module/scripts/figure/shapes.mjs";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} selector A tag with its classes, such as `li.row.current`.
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), classes, attributes, children);
}

/** @type {(selector: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  refill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function refill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [_type]
 */
export function part(selector, _type) {
  return /** @type {E} */ (document.querySelector(selector));
}

/** The token's own figure. @param {Parameters<typeof figureSvg>} drawing */
export function figure(...drawing) {
  const template = document.createElement("template");
  template.innerHTML = figureSvg(...drawing);
  return /** @type {SVGElement} */ (template.content.firstElementChild);
}

/** @type {(count: number, noun: string, nouns?: string) => string} */
export const counted = (count, noun, nouns = `${noun}s`) => `${count} ${count === 1 ? noun : nouns}`;

/** @type {(amount: number) => string} */
export const signed = (amount) => `${amount < 0 ? "−" : "+"}${Math.abs(amount)}`;

/** @type {(part: number, whole: number) => string} */
export const percent = (part, whole) =>
  `${whole > 0 ? (100 * Math.min(Math.max(part, 0), whole)) / whole : 0}%`;

const LONG_DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "long", timeZone: "UTC" });

/** @type {(day: string) => string} */
export const longDate = (day) => LONG_DATE.format(new Date(day));
