import { system } from "../base/adapter.mjs";
import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { labelOf } from "../bridge/views.mjs";
import { isLeftOut, overridesOf, setOverrides } from "../queue/enrol.mjs";
import { BodyWindow } from "../windows/body.mjs";
import { CorrectionWindow } from "../windows/correction.mjs";
import { HitWindow } from "../windows/hit.mjs";
import { hasHiddenName, reveal } from "../windows/secrecy.mjs";
import { StatsWindow } from "../windows/stats.mjs";
import { buttonElement, buttonMaker } from "./buttons.mjs";

const button = buttonMaker("Hud");

export function registerHud() {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object;
    const column = element.querySelector(".col.right");
    if (!token?.actor || !column) return;
    const buttons = [...buttonsFor(token.actor), ...(system().hudButtons?.(token) ?? [])]
      .filter(({ forPlayers }) => forPlayers || game.user.isGM)
      .map((button) => buttonElement(button, { iconOnly: true }));
    for (const button of buttons) button.classList.add("control-icon");
    // A column of our own, since Foundry's is already as tall as the token.
    const ours = Object.assign(document.createElement("div"), { className: "wound-ledger-hud" });
    ours.append(...buttons);
    column.append(ours);
  });
}

/**
 * @param {Actor} actor
 * @returns {WoundLedger.Button[]}
 */
function buttonsFor(actor) {
  const target = actor.uuid;
  // The stats window asks for the rule set, if none has been chosen.
  const hitWindow = () =>
    system().ruleset ? new HitWindow({ type: "hit", target }) : new StatsWindow(actor);
  return [
    button("hit", "fa-burst", target, () => void hitWindow().show()),
    ...(system().hudActions ?? []).map(({ name, icon, act }) => button(name, icon, target, () => act(actor))),
    button("undo", "fa-rotate-left", target, () => undoLatest(actor)),
    { ...button("body", "fa-person", target, () => void new BodyWindow(actor).show()), forPlayers: true },
    leaveOutButton(actor),
    ...(hasHiddenName(ledger.combatants[target])
      ? [button("revealName", "fa-eye", target, () => reveal({ combatant: target }))]
      : []),
  ];
}

/** @param {Actor} actor */
function leaveOutButton(actor) {
  const isOn = isLeftOut(actor);
  const toggle = async () => {
    await setOverrides(actor, { ...overridesOf(actor), locations: isOn });
    notify("info", t(isOn ? "Hud.TakenIn" : "Hud.LeftOut", { name: labelOf(actor) }));
    canvas.hud?.token?.render();
  };
  return { ...button(isOn ? "takeIn" : "leaveOut", "fa-user-slash", actor.uuid, toggle), isOn };
}

/**
 * Damage goes with the hit that caused it, so the hit is what there is to undo.
 * @param {Actor} actor
 */
async function undoLatest(actor) {
  await ledger.follow(actor.uuid);
  const unknown = ledger.ready && !(actor.uuid in ledger.combatants);
  const rows = unknown ? [] : await ledger.history({ combatant: actor.uuid });
  const latest = rows.find(
    ({ type, stands, command }) =>
      stands && !["miss", "turn", "retire"].includes(type) && command.target === actor.uuid && !command.cause,
  );
  if (!latest) return ui.notifications.info(t("Hud.NothingToUndo"));
  return CorrectionWindow.ask({ type: "undo", action: latest.id });
}
