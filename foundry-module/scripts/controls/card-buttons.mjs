import { system } from "../base/adapter.mjs";
import { batchOf, digest } from "../base/commands.mjs";
import { flaggedActors } from "../base/creatures.mjs";
import { notesOf } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { undecidedHits } from "../capture/attacks.mjs";
import { once, submit } from "../queue/record.mjs";
import { confirmCorrection, openEdit } from "../windows/index.mjs";

/**
 * @param {Protocol.Row} row
 * @returns {WoundLedger.Button[]}
 */
export function correctionButtons(row) {
  const action = row.id;
  if (row.undone)
    return [button("redo", "fa-rotate-right", action, () => confirmCorrection({ type: "redo", action }))];
  const missed = () => ledger.send({ type: "undo", action, reason: t("Card.MissedReason") });
  const reveal = () => ledger.send({ type: "amend", action, changes: { secret: false } });
  return [
    button("undo", "fa-rotate-left", action, () => confirmCorrection({ type: "undo", action })),
    ...(row.type === "hit" ? [button("missed", "fa-shield-halved", action, missed)] : []),
    button("edit", "fa-pen", action, () => void openEdit(row)),
    ...(row.secret ? [button("reveal", "fa-eye", action, reveal)] : []),
  ];
}

/**
 * @param {Protocol.Row[]} rows
 * @returns {WoundLedger.Button[]}
 */
export function batchButtons(rows) {
  const standing = rows.filter((row) => row.stands);
  const action = standing.length > 1 && standing[0].batch;
  return action
    ? [button("undoAll", "fa-rotate-left", action, () => confirmCorrection({ type: "undo", action }))]
    : [];
}

/**
 * A sheet shows only that a surge is gone. The GM or the creature's owner can say where it went.
 * @param {WoundLedger.CardRow} row
 * @returns {WoundLedger.Button[]}
 */
export function surgeButtons({ isOwnSurge, stands, target, number, heals = true }) {
  const isMine = (/** @type {Actor} */ actor) => actor.isOwner && notesOf(actor).view?.key === target;
  if (!isOwnSurge || !stands || !(game.user.isGM || flaggedActors().some(isMine))) return [];
  const gift = () => {
    const receivers = [...game.user.targets].flatMap(({ actor }) => actor ?? []);
    if (receivers.length !== 1) return ui.notifications.warn(t("Card.GiftNeedsTarget"));
    if (notesOf(receivers[0]).view?.key === target) return ui.notifications.warn(t("Card.GiftToSelf"));
    // Any healing reaches the receiver's sheet through the game system.
    const surge = { type: "surge", target: receivers[0].uuid, own: false, healing: 0 };
    return submit({ ...surge, id: `gift.${number}`, cause: number }, { again: true });
  };
  const lost = async () => {
    const amendment = { type: "amend", action: number, changes: { lost: true } };
    if (heals && ledger.ready) return confirmCorrection(amendment);
    if (!heals || (await confirmLoss())) return submit(amendment);
  };
  return [
    button("gift", "fa-hand-holding-heart", number, gift),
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
 * Nothing is guessed about an attack that the system did not judge: the GM is offered the hit.
 * @param {ChatMessage} message
 * @returns {WoundLedger.Button[]}
 */
export function attackButtons(message) {
  const attack = system().readAttack?.(message);
  if (!attack) return [];
  if (attack.rolls.length === 0)
    return [button("record", "fa-burst", message.id, () => recordOnChosen(message, attack))];
  return undecidedHits(message, attack).map(({ name, command }) => ({
    ...button("record", "fa-burst", command.id, () => submit(command, { again: true })),
    label: t("Card.recordOn", { name }),
  }));
}

/**
 * @param {ChatMessage} message
 * @param {WoundLedger.Attack} attack
 */
function recordOnChosen(message, attack) {
  const selected = (canvas.tokens?.controlled ?? []).filter(({ actor }) => actor !== attack.attacker);
  const tokens = game.user.targets.size ? [...game.user.targets] : selected;
  const rolls = tokens
    .filter(({ actor }) => actor)
    .map(({ document }) => ({ target: document, hits: null, critical: false }));
  if (!rolls.length) return ui.notifications.warn(t("Card.RecordNeedsTarget"));
  const commands = undecidedHits(message, { ...attack, rolls }).map(({ command }) => command);
  return submit(batchOf(`attack.${digest(commands)}`, commands), { again: true });
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {unknown} subject
 * @param {() => unknown} work
 * @returns {WoundLedger.Button}
 */
function button(name, icon, subject, work) {
  const onClick = () => once(`${name} ${subject}`, async () => work());
  return { name, icon: `fa-solid ${icon}`, label: t(`Card.${name}`), onClick };
}
