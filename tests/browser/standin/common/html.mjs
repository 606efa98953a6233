import { escapeHTML } from "./utils.mjs";

/** A tagged template that builds one element. Values are text, except elements and arrays of them. */
export function html(strings, ...values) {
  const slots = [];
  const markup = values.map((value) => {
    if (!(value instanceof Node) && !Array.isArray(value)) return escapeHTML(value ?? "");
    slots.push([value].flat());
    return "<slot></slot>";
  });
  const [element] = parse(String.raw({ raw: strings }, ...markup));
  element.querySelectorAll("slot").forEach((slot, index) => slot.replaceWith(...slots[index]));
  return element;
}

/** The top-level elements of some markup. */
export function parse(markup) {
  return [...Object.assign(document.createElement("div"), { innerHTML: markup }).children];
}
