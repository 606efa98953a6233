import { system } from "../base/adapter.mjs";
import { ID } from "../base/flags.mjs";
import { hasForm } from "./action-form.mjs";
import { BodyWindow } from "./body.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { EditWindow } from "./edit.mjs";
import { HitWindow } from "./hit.mjs";
import { LedgerWindow } from "./ledger.mjs";
import { StatsWindow } from "./stats.mjs";

/** The GM's keys and the ledger's button. Ctrl+Z is Foundry's own, for the canvas. */
export function registerWindows() {
  bindKey("undo", "KeyU", ["ALT"], () => confirmCorrection({ type: "undo" }));
  bindKey("redo", "KeyU", ["ALT", "SHIFT"], () => confirmCorrection({ type: "redo" }));
  bindKey("ledger", "KeyL", ["ALT"], openLedger);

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
      onChange: () => void openLedger(),
    };
  });
}

/** @param {{target: Actor, attacker?: Actor, id?: string}} hit */
export function openHit({ target, attacker, id }) {
  if (!system().ruleset) return openStats(target);
  return new HitWindow({ type: "hit", id, target: target.uuid, attacker: attacker?.uuid }).show();
}

/**
 * Give the GM back, filled in, what waited in the queue and was then refused.
 * @param {WoundLedger.Command} command
 * @param {string} reason
 * @returns {Promise<boolean>} False if no form fits it.
 */
export async function reopenRefused(command, reason) {
  if (hasForm(command)) await new HitWindow(command, reason).show();
  return hasForm(command);
}

/** @param {Actor} [actor] */
export function openStats(actor) {
  return new StatsWindow(actor).show();
}

/** @param {Actor} actor */
export function openBody(actor) {
  return new BodyWindow(actor).show();
}

export function openLedger() {
  return LedgerWindow.open();
}

/**
 * Show what an undo, redo, amendment or rewind would do, and record it if the GM agrees.
 * @param {WoundLedger.Command} command
 */
export function confirmCorrection(command) {
  return CorrectionWindow.ask(command);
}

/** @param {Protocol.Row} row */
export function openEdit(row) {
  return EditWindow.open(row);
}

/**
 * @param {string} action
 * @param {string} key
 * @param {("ALT" | "SHIFT")[]} modifiers
 * @param {() => unknown} act
 */
function bindKey(action, key, modifiers, act) {
  game.keybindings.register(ID, action, {
    name: `WOUNDLEDGER.Keys.${action}`,
    editable: [{ key, modifiers }],
    restricted: true,
    onDown: () => {
      act();
      return true;
    },
  });
}
