import { system } from "../base/adapter.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { once } from "../queue/record.mjs";
import { confirmCorrection, openBody, openHit } from "../windows/index.mjs";
import { buttonElement } from "./buttons.mjs";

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
  /** @type {(name: string, icon: string, work: () => unknown) => WoundLedger.Button} */
  const button = (name, icon, work) => ({
    name,
    icon: `fa-solid ${icon}`,
    label: t(`Hud.${name}`),
    onClick: () => once(`${name} ${actor.uuid}`, async () => work()),
  });
  return [
    button("hit", "fa-burst", () => void openHit({ target: actor })),
    ...(system().hudActions ?? []).map(({ name, icon, act }) => button(name, icon, () => act(actor))),
    button("undo", "fa-rotate-left", () => undoLatest(actor)),
    { ...button("body", "fa-person", () => void openBody(actor)), forPlayers: true },
  ];
}

/**
 * Damage goes with the hit that caused it, so the hit is what there is to undo.
 * @param {Actor} actor
 */
async function undoLatest(actor) {
  const unknown = ledger.ready && !(actor.uuid in ledger.combatants);
  const rows = unknown ? [] : await ledger.history({ combatant: actor.uuid });
  const latest = rows.find(
    ({ type, stands, command }) =>
      stands && !["miss", "turn", "retire"].includes(type) && command.target === actor.uuid && !command.cause,
  );
  if (!latest) return ui.notifications.info(t("Hud.NothingToUndo"));
  return confirmCorrection({ type: "undo", action: latest.id });
}
