/** `game.keybindings` and `game.keyboard`. */
import { checkKeys, fail, strict } from "../common/strict.mjs";

const ACTION_KEYS =
  "name hint editable uneditable onDown onUp repeat restricted reservedModifiers precedence".split(" ");

export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };

let initialized = false;

/** Foundry takes a modifier's name in either spelling. */
function modifierName(modifier) {
  const name = MODIFIER_KEYS[modifier] ?? modifier;
  return Object.values(MODIFIER_KEYS).includes(name) ? name : fail(`there is no modifier key "${modifier}"`);
}

export const keyboard = strict("game.keyboard", {
  downKeys: new Set(),

  get hasFocus() {
    return document.activeElement.matches("input, select, textarea, [contenteditable]");
  },

  isModifierActive: (modifier) =>
    [...keyboard.downKeys].some((code) => code.startsWith(modifierName(modifier))),
});

export const keybindings = strict("game.keybindings", {
  actions: new Map(),

  register(namespace, action, config) {
    if (initialized) fail("a key binding cannot be registered after the init hook");
    checkKeys("a key binding", config, ACTION_KEYS);
    keybindings.actions.set(`${namespace}.${action}`, config);
  },

  get(namespace, action) {
    const { editable = [], uneditable = [] } = keybindings.actions.get(`${namespace}.${action}`);
    const normal = ({ key, modifiers = [] }) => ({ key, modifiers: modifiers.map(modifierName) });
    return [...uneditable, ...editable].map(normal);
  },
});

function dispatch(event, handler) {
  if (keyboard.hasFocus) return;
  const held = Object.values(MODIFIER_KEYS).filter(
    (name) => name !== event.key && event.getModifierState(name),
  );
  const matches = ({ key, modifiers }) =>
    key === event.code && `${modifiers.toSorted()}` === `${held.toSorted()}`;
  for (const [id, action] of keybindings.actions) {
    if ((action.restricted && !game.user.isGM) || !keybindings.get(...id.split(".")).some(matches)) continue;
    const context = { event, key: event.code, modifiers: held, up: handler === "onUp", repeat: event.repeat };
    if (action[handler]?.(context)) return event.preventDefault();
  }
}

export function listenToKeys() {
  initialized = true;
  for (const { name } of keybindings.actions.values()) game.i18n.localize(name);
  window.addEventListener("keydown", (event) => {
    keyboard.downKeys.add(event.code);
    if (event.code === "Escape")
      [...foundry.applications.instances.values()].findLast((app) => app.hasFrame)?.close();
    else dispatch(event, "onDown");
  });
  window.addEventListener("keyup", (event) => {
    keyboard.downKeys.delete(event.code);
    dispatch(event, "onUp");
  });
}
