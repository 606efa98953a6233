import { ID } from "../base/flags.mjs";
import { CorrectionWindow } from "../windows/correction.mjs";
import { LedgerWindow } from "../windows/ledger.mjs";

/** The GM's keys and the ledger's button. Ctrl+Z is Foundry's own, for the canvas. */
export function registerKeys() {
  bindKey("undo", { key: "KeyU", modifiers: ["ALT"] }, () => CorrectionWindow.ask({ type: "undo" }));
  bindKey("redo", { key: "KeyU", modifiers: ["ALT", "SHIFT"] }, () => CorrectionWindow.ask({ type: "redo" }));
  bindKey("ledger", { key: "KeyL", modifiers: ["ALT"] }, () => LedgerWindow.open());

  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = controls.tokens?.tools;
    if (!tools) return;
    tools[ID] = {
      name: ID,
      title: "WOUNDLEDGER.Title",
      icon: "fa-solid fa-book-medical",
      order: Object.keys(tools).length + 1,
      button: true,
      visible: game.user.isGM,
      onChange: () => void LedgerWindow.open(),
    };
  });
}

/**
 * @param {string} action
 * @param {{key: string, modifiers: ("ALT" | "SHIFT")[]}} keys
 * @param {() => unknown} act
 */
export function bindKey(action, keys, act, { name = `Keys.${action}`, restricted = true } = {}) {
  const onDown = () => {
    act();
    return true;
  };
  game.keybindings.register(ID, action, {
    name: `WOUNDLEDGER.${name}`,
    editable: [keys],
    restricted,
    onDown,
  });
}
