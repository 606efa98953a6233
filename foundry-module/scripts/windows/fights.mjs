import { when } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { attempt } from "../queue/record.mjs";

/** @returns {Promise<import("./fields.mjs").Option[]>} The encounters to choose from, newest first. */
export async function fightOptions() {
  /** @type {{encounters: {number: number, name: string, began: string}[]}} */
  const { encounters } = (await attempt(ledger.send({ type: "encounters" }))) ?? { encounters: [] };
  return encounters.toReversed().map(({ number, name, began }) => ({
    value: String(number),
    label: `${name} · ${when(began)}`,
  }));
}
