import { hasAdapter, readPools } from "../../base/adapter.mjs";
import { digest, membersOf } from "../../base/commands.mjs";
import { flaggedActors, owns } from "../../base/creatures.mjs";
import { notesOf } from "../../base/flags.mjs";
import { t } from "../../base/text.mjs";
import { lastSeen } from "../../bridge/last-seen.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { buttonMaker } from "../../controls/buttons.mjs";
import { isPlain } from "../../queue/permissions.mjs";
import { queued } from "../../queue/queue.mjs";
import { submit } from "../../queue/record.mjs";
import { CorrectionWindow } from "../../windows/correction.mjs";

const button = buttonMaker("Card");

/** @type {WoundLedger.HudAction} */
export const surgeButton = { name: "surge", icon: "fa-heart-pulse", act: spendSurge };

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
    .slice(own.findLastIndex(({ type, meant }) => type === "rest" || meant?.extended_rest) + 1)
    .filter(({ type, observed, own }) => type === "surge" && !observed && own !== false).length;
}

/**
 * What `surgeButtons` needs on a card, since players have no rows.
 * @param {Protocol.Row} row
 */
export function surgeFacts({ type, command }) {
  const isOwnSurge = type === "surge" && command.own !== false && !command.lost;
  return { isOwnSurge, heals: isOwnSurge && command.healing !== 0 };
}

/**
 * A sheet shows only that a surge is gone. The GM or the creature's owner can say where it went.
 * @param {WoundLedger.CardRow} row
 * @returns {WoundLedger.Button[]}
 */
export function surgeButtons({ isOwnSurge, stands, target, number, heals = true }) {
  const isMine = (/** @type {Actor} */ actor) => actor.isOwner && notesOf(actor).view?.key === target;
  if (!isOwnSurge || !stands || !(game.user.isGM || flaggedActors().some(isMine))) return [];
  const gift = async () => {
    const receivers = [...game.user.targets].flatMap(({ actor }) => actor ?? []);
    if (receivers.length !== 1) return ui.notifications.warn(t("Card.GiftNeedsTarget"));
    if (notesOf(receivers[0]).view?.key === target) return ui.notifications.warn(t("Card.GiftToSelf"));
    const surge = {
      type: "surge",
      id: `gift.${number}`,
      target: receivers[0].uuid,
      own: false,
      cause: number,
    };
    // Any healing reaches the receiver's sheet through the game system. Without sheets, the ledger moves it.
    if (hasAdapter()) return submit({ ...surge, healing: 0 }, { again: true });
    await submit(surge, { again: true });
    if (heals) await submit({ type: "amend", action: number, changes: { healing: 0 } });
  };
  const lost = async () => {
    const amendment = { type: "amend", action: number, changes: { lost: true } };
    if (heals && ledger.ready) return CorrectionWindow.ask(amendment);
    if (!heals || (await confirmLoss())) return submit(amendment);
  };
  return [
    ...(hasAdapter() || game.user.isGM ? [button("gift", "fa-hand-holding-heart", number, gift)] : []),
    button("lost", "fa-heart-crack", number, lost),
  ];
}

/** For a user who cannot ask the ledger for a preview. */
function confirmLoss() {
  return foundry.applications.api.DialogV2.confirm({
    classes: ["wound-ledger"],
    window: { title: t("Card.lost") },
    content: `<p>${t("Card.LostWarning")}</p>`,
  });
}

/**
 * Players may press those buttons for their own creatures' surges.
 * @param {User} user
 * @param {WoundLedger.Command} command
 */
export async function allowsOwnSurge(user, command) {
  const action = surgeSpokenOf(command);
  const [row] = action ? await ledger.history({ action }) : [];
  return Boolean(
    row?.type === "surge" && row.stands && row.command.own !== false && owns(user, row.command.target),
  );
}

/**
 * The surge that a command says was lost, or was spent on someone else.
 * @param {WoundLedger.Command} command
 * @returns {number | string | undefined}
 */
function surgeSpokenOf(command) {
  const { id, action, changes, own, healing, cause } = command;
  if (isPlain(command, ["amend"], ["action", "changes"])) {
    return JSON.stringify(changes) === '{"lost":true}' ? action : undefined;
  }
  const isGift =
    isPlain(command, ["surge"], ["target", "own", "healing", "cause"]) && own === false && healing === 0;
  const giver = Number(/^gift\.([1-9]\d*)$/.exec(id)?.[1]);
  return isGift && (cause ?? giver) === giver ? giver : undefined;
}
