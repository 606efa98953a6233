import { system } from "../base/adapter.mjs";
import { batchOf, digest } from "../base/commands.mjs";
import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { undecidedHits } from "../capture/attacks.mjs";
import { submit } from "../queue/record.mjs";
import { CorrectionWindow } from "../windows/correction.mjs";
import { EditWindow } from "../windows/edit.mjs";
import { buttonMaker } from "./buttons.mjs";
import { itHit } from "./miss-buttons.mjs";

const button = buttonMaker("Card");

/**
 * @param {Protocol.Row} row
 * @returns {WoundLedger.Button[]}
 */
export function correctionButtons(row) {
  const action = row.id;
  if (row.undone)
    return [button("redo", "fa-rotate-right", action, () => CorrectionWindow.ask({ type: "redo", action }))];
  const missed = () => ledger.send({ type: "undo", action, reason: t("Card.MissedReason") });
  const reveal = () => ledger.send({ type: "amend", action, changes: { secret: false } });
  return [
    button("undo", "fa-rotate-left", action, () => CorrectionWindow.ask({ type: "undo", action })),
    ...(row.type === "hit" ? [button("missed", "fa-shield-halved", action, missed)] : []),
    ...(row.type === "miss" ? [itHit(row)] : []),
    button("edit", "fa-pen", action, () => void EditWindow.open(row)),
    ...(row.secret ? [button("reveal", "fa-eye", action, reveal)] : []),
  ];
}

/**
 * What only the GM can know of a blow, such as that it was silver. A second click takes it back.
 * @param {Protocol.Row} row
 * @returns {WoundLedger.Button[]}
 */
export function amendmentButtons({ id: action, amendments }) {
  return amendments.map(({ label, set: changes, is_on: isOn }) => ({
    ...button("amend", isOn ? "fa-check" : "fa-plus", action, () =>
      ledger.send({ type: "amend", action, changes }),
    ),
    label,
    isOn,
  }));
}

/**
 * @param {Protocol.Row[]} rows
 * @returns {WoundLedger.Button[]}
 */
export function batchButtons(rows) {
  const standing = rows.filter((row) => row.stands);
  const action = standing.length > 1 && standing[0].batch;
  return action
    ? [button("undoAll", "fa-rotate-left", action, () => CorrectionWindow.ask({ type: "undo", action }))]
    : [];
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
