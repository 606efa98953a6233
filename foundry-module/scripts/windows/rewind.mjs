import { momentOf, stepBackTo } from "../apply/tracker.mjs";
import { t } from "../base/text.mjs";
import { attempt } from "../queue/record.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { inputOf } from "./fields.mjs";

/** A rewind's preview, with the offer to take the combat tracker along. */
export class RewindWindow extends CorrectionWindow {
  /** @type {import("../apply/tracker.mjs").Moment | undefined} */
  #moment;

  /**
   * @override
   * @param {{parts: string[]}} [options]
   */
  async context(options) {
    if (options?.parts.includes("confirm"))
      this.#moment = await momentOf(/** @type {WoundLedger.Command} */ (await this.correction()));
    const { round, combatant } = this.#moment ?? {};
    const words = combatant ? "Correction.StepToTurn" : "Correction.StepToRound";
    return { ...(await super.context()), step: round && t(words, { round, name: combatant?.name ?? "" }) };
  }

  /** @override */
  async recorded() {
    if (this.#moment && inputOf(this.element, "step").checked) await attempt(stepBackTo(this.#moment));
  }
}
