import { enrol } from "../capture/enrol.mjs";
import { digest } from "../common.mjs";
import { actorOf, isHidden } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { editForm } from "./action-form.mjs";
import { CorrectionWindow } from "./correction.mjs";
import { filled, inputOf, readFields } from "./fields.mjs";
import { FIELDS, PAUSE_MS, windowTemplate } from "./form-window.mjs";

const PARTIES = ["target", "attacker"];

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
  constructor(row) {
    super({ type: "amend", action: row.id });
    this.#row = row;
    this.#sections = editForm(row);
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
    this.element.querySelector(".wound-sections")?.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      const named = PARTIES.includes(name) ? actorOf(value) : undefined;
      // Moving a hit onto a hidden token must not give that token away.
      if (named && isHidden(named)) inputOf(this.element, "secret").checked = true;
      refresh();
    });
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
    const changes = foundry.utils.expandObject(Object.fromEntries(changed));
    for (const uuid of PARTIES.flatMap((party) => changes[party] ?? [])) {
      if (!(uuid in ledger.combatants)) await enrol(uuid);
    }
    return { type: "amend", action: this.#row.id, changes };
  }
}
