import { t, when } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { attempt } from "../queue/record.mjs";
import { choice, filled, readFields } from "./fields.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";

/** Downloads the replay page of an encounter or of the campaign. */
export class ReplayWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "wound-ledger-replay",
    window: { title: "WOUNDLEDGER.Replay.Title", icon: "fa-solid fa-film" },
    position: { width: 420 },
  };

  /** @override */
  static PARTS = { replay: { template: windowTemplate("replay"), templates: FIELDS } };

  /** @type {import("./fields.mjs").Section[]} */
  #sections = [];

  /** @override */
  async context() {
    /** @type {{encounters: {number: number, name: string, began: string}[]}} */
    const { encounters } = (await attempt(ledger.send({ type: "encounters" }))) ?? { encounters: [] };
    const fights = encounters.toReversed().map(({ number, name, began }) => ({
      value: String(number),
      label: `${name} · ${when(began)}`,
    }));
    const audiences = ["players", "gm"].map((value) => ({ value, label: t(`Replay.${value}`) }));
    const fields = [
      choice("encounter", fights, {
        placeholder: t("Replay.Campaign"),
        parse: Number,
        autofocus: true,
      }),
      choice("audience", audiences, { label: t("Replay.For"), required: true }),
    ];
    this.#sections = [{ fields, hint: t("Replay.Hint") }];
    return { sections: filled(this.#sections, { encounter: fights.at(0)?.value, audience: "players" }) };
  }

  /** @override */
  async confirm() {
    const { encounter, audience } = readFields(this.element, this.#sections);
    const { html } = await ledger.send({ type: "replay", encounter, for_players: audience === "players" });
    // Named by number, since an encounter's name may be one that players must not see.
    const name = ["replay", game.world.id, encounter, audience].filter(Boolean).join("-");
    foundry.utils.saveDataToFile(html, "text/html", `${name}.html`);
    await this.close();
  }
}
