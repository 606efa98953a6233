import { ID } from "../base/flags.mjs";
import { sentence, word } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { ChangeRulesWindow } from "./change-rules.mjs";
import { FormWindow, windowTemplate } from "./form-window.mjs";

const ICON = "fa-solid fa-book-open";

/** The options, tables and rulings in force. Players read the copy that the GM's tab left in the world. */
export class RulesWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-rules",
    classes: ["wound-rules"],
    window: { title: "WOUNDLEDGER.Rules.Title", icon: ICON, resizable: true },
    position: { width: 640 },
    actions: { save: RulesWindow.#save },
  };

  /** @override */
  static PARTS = {
    rules: {
      template: windowTemplate("rules"),
      templates: [windowTemplate("charts")],
      scrollable: [".wound-sections"],
    },
  };

  /** @override */
  opened() {
    this.follow(["woundLedger.status"], () => this.render());
  }

  /** @override */
  async context() {
    const { handbook, options = {}, option_form: fields = [] } = ledger.rules ?? {};
    return {
      ...handbook,
      options: fields.map(({ name = "", label, help }) => ({
        label: label || sentence(name),
        value: word(String(options[name])),
        help,
      })),
      isGM: game.user.isGM,
      isReady: ledger.ready,
    };
  }

  /** @override */
  async confirm() {
    await new ChangeRulesWindow().show();
  }

  /** @this {RulesWindow} */
  static async #save() {
    await this.guarded(async () => {
      const { text } = await ledger.send({ type: "write_tables" });
      foundry.utils.saveDataToFile(text, "application/toml", `tables-${game.world.id}.toml`);
    });
  }
}

export function registerRules() {
  game.settings.registerMenu(ID, "rules", {
    name: "WOUNDLEDGER.Rules.Name",
    label: "WOUNDLEDGER.Rules.Open",
    hint: "WOUNDLEDGER.Rules.Hint",
    icon: ICON,
    type: RulesWindow,
    restricted: false,
  });
}
