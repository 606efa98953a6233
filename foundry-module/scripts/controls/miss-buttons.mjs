/** "It hit", on the game system's own message of an attack that missed. */

import { digest, isMarker } from "../base/commands.mjs";
import { flagsOf } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { nextRow } from "../bridge/history.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { newestRowFor } from "../queue/repeats.mjs";
import { AddWindow } from "../windows/add.mjs";
import { EditWindow } from "../windows/edit.mjs";
import { buttonMaker } from "./buttons.mjs";

const button = buttonMaker("Card");

/**
 * The ids of the actions that the message's buttons depend on.
 * @param {ChatMessage} message
 */
export function missesOn(message) {
  const { misses, missed } = flagsOf(message);
  // Its author can write anything there.
  if (Array.isArray(misses)) return misses.slice(0, message.rolls.length).map(String);
  return missed ? [`attack.${digest(message.id)}`] : [];
}

/**
 * @param {ChatMessage} message
 * @returns {Promise<WoundLedger.Button[]>}
 */
export async function missButtons(message) {
  const { missed, misses } = flagsOf(message);
  const ids = missesOn(message);
  const rows = await Promise.all(ids.map(newestRowFor));
  if (missed && !misses && !rows[0]?.stands) {
    const id = rows[0] ? `${rows[0].id}+` : ids[0];
    return [button("hit", "fa-burst", id, () => addHit(message, missed, id))];
  }
  return rows.flatMap((row) => {
    if (row?.type !== "miss" || !row.stands) return [];
    const name = ledger.combatants[row.command.target]?.label;
    const label = name && message.rolls.length > 1 ? t("Card.hitOn", { name }) : t("Card.hit");
    return { ...itHit(row, missed?.aim), label };
  });
}

/**
 * @param {Protocol.Row} miss
 * @param {string} [aim] Which a miss does not record.
 */
export function itHit(miss, aim) {
  return button("hit", "fa-burst", miss.id, () => EditWindow.open(miss, "hit", aim ? { aim } : {}));
}

/**
 * A miss that the ledger never heard of. The hit goes to the end of the turn in which it was rolled.
 * @param {ChatMessage} message
 * @param {WoundLedger.Missed} missed
 * @param {string} id
 */
async function addHit(message, { target, aim, turn }, id) {
  const begun = turn && (await newestRowFor(String(turn)));
  const next = begun ? await nextRow((row) => isMarker(row) && row.stands, begun.number) : undefined;
  const secret = message.blind || message.whisper.length > 0;
  await AddWindow.open(next, { id, attacker: message.speakerActor?.uuid, target, aim, secret });
}
