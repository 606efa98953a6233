import { readPools, system } from "../base/adapter.mjs";
import { digest, membersOf } from "../base/commands.mjs";
import { t } from "../base/text.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { queued } from "../queue/queue.mjs";
import { once, submit } from "../queue/record.mjs";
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
    ...(system().ruleset === "dnd4e" ? [button("surge", "fa-heart-pulse", () => spendSurge(actor))] : []),
    button("undo", "fa-rotate-left", () => undoLatest(actor)),
    { ...button("body", "fa-person", () => void openBody(actor)), forPlayers: true },
  ];
}

/** @param {Actor} actor */
async function spendSurge(actor) {
  const waiting = surgesWaiting(actor);
  if ((readPools(actor).surges ?? Infinity) <= waiting)
    return ui.notifications.warn(t(waiting ? "Hud.LastSurgeWaits" : "Hud.NoSurges"));
  // Until the world shows the surge, another click means the same one, whichever GM it comes from.
  const id = ledger.ready && !waiting ? `surge.${digest(actor.uuid, lastSeen())}` : undefined;
  return submit({ type: "surge", id, target: actor.uuid });
}

/**
 * How many surges have been spent since the last rest that the sheet does not show yet.
 * @param {Actor} actor
 */
function surgesWaiting(actor) {
  const own = queued()
    .flatMap(({ command }) => membersOf(command))
    .filter(({ target }) => target === actor.uuid);
  return own
    .slice(own.findLastIndex(({ type }) => type === "rest") + 1)
    .filter(({ type, observed, own }) => type === "surge" && !observed && own !== false).length;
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
      stands &&
      ["hit", "surge", "adjust", "treat", "rest"].includes(type) &&
      command.target === actor.uuid &&
      !command.cause,
  );
  if (!latest) return ui.notifications.info(t("Hud.NothingToUndo"));
  return confirmCorrection({ type: "undo", action: latest.id });
}
