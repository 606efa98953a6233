import { digest } from "../base/commands.mjs";
import { t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { attempt } from "../queue/record.mjs";
import { inputOf } from "./fields.mjs";
import { FormWindow, windowTemplate } from "./form-window.mjs";

const ICONS = { undo: "rotate-left", redo: "rotate-right", rewind: "backward", amend: "pen", add: "plus" };

/** What a correction would do, in words. It records exactly what it has shown, or nothing. */
export class CorrectionWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["wound-correction"], position: { width: 460 } };

  /**
   * @override
   * @type {Record<string, {template: string, templates?: string[]}>}
   */
  static PARTS = {
    preview: { template: windowTemplate("preview") },
    confirm: { template: windowTemplate("confirm") },
  };

  #command;
  #id = foundry.utils.randomID();
  /** @type {Set<string>} The hit-point entries that the GM has unticked. */
  #keep = new Set();
  /** @type {{command: WoundLedger.Command, result: Protocol.CorrectionResult, stale?: boolean} | null} */
  #preview = null;
  #oneAtATime = new foundry.utils.Semaphore(1);

  /** @param {WoundLedger.Command} command */
  constructor(command) {
    const type = /** @type {keyof ICONS} */ (command.type);
    super({
      id: `wound-ledger-correction-${digest(command)}`,
      window: { title: t(`Correction.${type}.Title`), icon: `fa-solid fa-${ICONS[type]}` },
    });
    this.#command = command;
  }

  /**
   * Open the dialog, unless the ledger would refuse the correction anyway.
   * @param {WoundLedger.Command} command
   */
  static async ask(command) {
    const dialog = new this(command);
    await attempt(dialog.#fetchPreview().then(() => dialog.show()));
  }

  /**
   * The correction as the form now has it.
   * @returns {Promise<WoundLedger.Command | null>} Null while there is nothing to correct.
   */
  async correction() {
    return this.#command;
  }

  /** Called once the correction is recorded, before the window closes. */
  async recorded() {}

  /** @override */
  async context() {
    const { type, reason } = this.#command;
    return {
      preview: this.#preview?.result,
      stale: this.#preview?.stale,
      mayKeep: ["undo", "amend"].includes(type),
      reason,
      verb: t(`Correction.${type}.Confirm`),
      icon: this.options.window.icon,
    };
  }

  /** @override */
  opened() {
    this.element.addEventListener("change", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      if (name !== "linked") return;
      if (checked) this.#keep.delete(value);
      else this.#keep.add(value);
      this.refresh();
    });
  }

  refresh() {
    return this.#oneAtATime.add(async () => {
      if (!this.isOpen) return;
      await this.guarded(() => this.#fetchPreview());
      await this.render({ parts: ["preview"] });
    });
  }

  /**
   * Draw a part anew, but not while a preview is reading its fields.
   * @param {() => unknown} change
   * @param {string} part
   */
  redraw(change, part) {
    return this.#oneAtATime.add(async () => {
      change();
      if (this.isOpen) await this.render({ parts: [part] });
    });
  }

  /** @override */
  async confirm() {
    const seen = this.#preview;
    const reason = inputOf(this.element, "reason").value.trim() || undefined;
    const meant = await this.#asItStands();
    if (!meant) return this.complain(t("Correction.NothingChanged"));
    if (!seen || digest(meant) !== digest(seen.command)) {
      await this.refresh();
      if (this.#preview) this.complain(t("Correction.Unread"));
      return;
    }
    try {
      await ledger.send({
        id: this.#id,
        ...seen.command,
        by: game.user.name,
        reason,
        expect: seen.result.digest,
      });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "preview_stale")) throw error;
      this.#preview = { command: seen.command, result: error.error.preview, stale: true };
      return void (await this.render({ parts: ["preview"] }));
    }
    await this.recorded();
    await this.close();
  }

  async #asItStands() {
    const command = await this.correction();
    return command && this.#keep.size ? { ...command, keep: [...this.#keep] } : command;
  }

  async #fetchPreview() {
    this.#preview = null;
    const command = await this.#asItStands();
    if (!command) return;
    this.#preview = { command, result: await ledger.send({ ...command, preview: true }) };
  }
}
