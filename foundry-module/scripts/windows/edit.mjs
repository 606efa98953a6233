import { digest } from "../base/commands.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { enrol } from "../queue/enrol.mjs";
import { attempt } from "../queue/record.mjs";
import { actionForm, declaredFields } from "./action-form.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { filled, readFields } from "./fields.mjs";
import { FIELDS, PAUSE_MS, windowTemplate } from "./form-window.mjs";
import { followHiddenTokens, PARTIES } from "./secrecy.mjs";

/** An action's fields beside the preview, which follows every change. */
export class EditWindow extends CorrectionWindow {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["wound-edit"], position: { width: 780 } };

  /** @override */
  static PARTS = {
    edit: { template: windowTemplate("edit"), templates: FIELDS },
    ...CorrectionWindow.PARTS,
  };

  #row;
  #sections;
  /** @type {Record<string, unknown>} The form as it opened: only what the GM changes is amended. */
  #recorded = {};

  /** @param {Protocol.Row} row */
  static open(row) {
    const parties = ledger.follow(...PARTIES.flatMap((party) => row.command[party] ?? []));
    const ready = Promise.all([linkedTo(row), parties]);
    return attempt(ready.then(([linked]) => new EditWindow(row, linked).show()));
  }

  /**
   * @param {Protocol.Row} row
   * @param {Protocol.Row[]} linked
   */
  constructor(row, linked) {
    super({ type: "amend", action: row.id });
    this.#row = row;
    this.#sections = actionForm(row, { linked });
    this.#sections.flatMap(({ fields }) => fields)[0].autofocus = true;
  }

  /** @override */
  async context() {
    const row = this.#row;
    return {
      ...(await super.context()),
      row,
      steps: row.steps.join("; "),
      sections: filled(this.#sections, row.command),
    };
  }

  /** @override */
  opened() {
    super.opened();
    this.#recorded = readFields(this.element, this.#sections);
    const refresh = foundry.utils.debounce(() => this.refresh(), PAUSE_MS);
    this.element.querySelector(".wound-sections")?.addEventListener("input", () => refresh());
    followHiddenTokens(this.element, this.#recorded);
  }

  /** @override */
  async correction() {
    const typed = readFields(this.element, this.#sections);
    const changed = this.#sections
      .flatMap(({ fields }) => fields)
      .filter(({ name }) => digest(typed[name]) !== digest(this.#recorded[name]))
      .map(({ name }) => [name, typed[name] ?? null]);
    if (!changed.length) return null;
    /** @type {Record<string, any>} */
    const { linked: amounts = {}, ...changes } = foundry.utils.expandObject(Object.fromEntries(changed));
    for (const uuid of PARTIES.flatMap((party) => changes[party] ?? [])) {
      if (!(uuid in ledger.combatants)) await enrol(uuid);
    }
    const linked = Object.entries(amounts).map(([number, hp]) => ({
      action: Number(number),
      changes: { hp },
    }));
    return { type: "amend", action: this.#row.id, changes, linked };
  }
}

/**
 * The damage or healing that the game system applied for an action: what an undo would take with it.
 * @param {Protocol.Row} row
 */
async function linkedTo({ id, type }) {
  if (!declaredFields(type)?.some((field) => field.linked)) return [];
  /** @type {Protocol.CorrectionResult} */
  const { linked } = await ledger.send({ type: "undo", action: id, preview: true });
  const rows = await Promise.all(linked.map(({ action }) => ledger.history({ action })));
  return rows.flat().filter(({ stands, command }) => stands && "hp" in command);
}
