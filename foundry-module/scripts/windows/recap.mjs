import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { choice, filled, readFields } from "./fields.mjs";
import { fightOptions } from "./fights.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";

/** A fight in a few lines, as players know it, to pass on to them. */
export class RecapWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-recap",
    window: { title: "WOUNDLEDGER.Recap.Title", icon: "fa-solid fa-scroll" },
    position: { width: 560 },
    actions: { journal: RecapWindow.#saveInJournal, discord: RecapWindow.#copyForDiscord },
  };

  /** @override */
  static PARTS = {
    form: { template: windowTemplate("recap-form"), templates: FIELDS },
    recap: { template: windowTemplate("recap"), templates: [windowTemplate("recap-text")] },
  };

  /** @type {import("./fields.mjs").Section[]} */
  #sections = [];
  /** @type {Protocol.Recap | null} */
  #recap = null;

  /**
   * @override
   * @param {{parts: string[]}} options
   */
  async context({ parts }) {
    if (!parts.includes("form")) return { recap: this.#recap };
    const fights = await fightOptions();
    const field = choice("encounter", fights, { parse: Number, required: true, full: true });
    this.#sections = fights.length ? [{ fields: [field] }] : [];
    return { sections: filled(this.#sections, { encounter: fights.at(0)?.value }) };
  }

  /** @override */
  opened() {
    this.element.addEventListener("change", () => this.#refresh());
    this.follow(["woundLedger.update", "woundLedger.status"], () => this.#refresh());
    this.#refresh();
  }

  /** @override */
  async confirm() {
    if (!this.#recap) return;
    await ChatMessage.create({ content: await asMarkup(this.#recap), speaker: { alias: t("Title") } });
    await this.close();
  }

  async #refresh() {
    await this.guarded(async () => {
      this.#recap = null;
      try {
        this.#recap = await ledger.send({ type: "recap", ...readFields(this.element, this.#sections) });
      } finally {
        if (this.isOpen) await this.render({ parts: ["recap"] });
      }
    });
  }

  /** @this {RecapWindow} */
  static async #saveInJournal() {
    if (!this.#recap) return;
    const name = this.#recap.title;
    await foundry.documents.JournalEntry.create({
      name,
      pages: [{ name: t("Recap.Title"), type: "text", text: { content: await asMarkup(this.#recap) } }],
      ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    });
    notify("info", t("Recap.Saved", { name }));
  }

  /** @this {RecapWindow} */
  static async #copyForDiscord() {
    if (!this.#recap) return;
    await game.clipboard.copyPlainText(this.#recap.discord);
    notify("info", t("Recap.Copied"));
  }
}

/**
 * Foundry and the game systems make links and rolls of what stands in square brackets, and of addresses.
 * A word joiner, which has no width, keeps a name from being taken for either.
 * @param {Protocol.Recap} recap
 */
async function asMarkup(recap) {
  const markup = await foundry.applications.handlebars.renderTemplate(windowTemplate("recap-text"), {
    ...recap,
  });
  return markup.replaceAll(/\[|\/\//g, "\u2060$&\u2060");
}
