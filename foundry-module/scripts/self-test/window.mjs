import { ID } from "../base/flags.mjs";
import { t, template } from "../base/text.mjs";
import { FormWindow } from "../windows/form-window.mjs";
import { reportOf, runChecks, summaryOf } from "./run.mjs";

const ICON = "fa-solid fa-stethoscope";
const OUTCOME_ICONS = { failed: "fa-circle-xmark", skipped: "fa-circle-question", passed: "fa-circle-check" };

/** Tries what the module assumes of Foundry and of the game system, in the GM's own world. */
class SelfTestWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-self-test",
    window: { title: "WOUNDLEDGER.SelfTest.Title", icon: ICON },
    position: { width: 560, top: 80 },
    actions: { copy: SelfTestWindow.#copy },
  };

  /** @override */
  static PARTS = { results: { template: template("self-test") } };

  /** @type {import("./run.mjs").Result[]} */
  #results = [];
  #running = false;

  /** @override */
  async context() {
    const results = Object.entries(OUTCOME_ICONS).flatMap(([outcome, icon]) =>
      this.#results.filter((result) => result.outcome === outcome).map((result) => ({ ...result, icon })),
    );
    const status = this.#running ? t("SelfTest.Running") : results.length ? summaryOf(results) : "";
    return { results, status };
  }

  /** @override */
  async confirm() {
    this.#results = [];
    this.#running = true;
    await this.render();
    this.#results = await runChecks();
    this.#running = false;
    await this.render();
  }

  /** @this {SelfTestWindow} */
  static async #copy() {
    await game.clipboard.copyPlainText(reportOf(this.#results));
    ui.notifications.info(t("SelfTest.Copied"));
  }
}

export function registerSelfTest() {
  game.settings.registerMenu(ID, "selfTest", {
    name: "WOUNDLEDGER.SelfTest.Name",
    label: "WOUNDLEDGER.SelfTest.Open",
    hint: "WOUNDLEDGER.SelfTest.Hint",
    icon: ICON,
    type: SelfTestWindow,
    restricted: true,
  });
}
