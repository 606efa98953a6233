import { t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { choice, filled, flag, readFields } from "./fields.mjs";
import { fightOptions } from "./fights.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";
import { groundPictures, portraits, withPictures } from "./replay-pictures.mjs";

/** @typedef {{encounter?: number, audience: string, scenery?: boolean, portraits?: boolean}} Wishes */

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
  /** The latest file that was made, which a download of the same need not make again. */
  #made = { wishes: "", file: /** @type {ReturnType<typeof fileOf> | null} */ (null) };

  /** @override */
  async context() {
    const fights = await fightOptions();
    const audiences = ["players", "gm"].map((value) => ({ value, label: t(`Replay.${value}`) }));
    const fields = [
      choice("encounter", fights, {
        placeholder: t("Replay.Campaign"),
        parse: Number,
        autofocus: true,
      }),
      choice("audience", audiences, { label: t("Replay.For"), required: true }),
      ...["scenery", "portraits"].map((name) => ({ ...flag(name), label: t(`Replay.${name}`), full: true })),
    ];
    this.#sections = [{ fields, hint: t("Replay.Hint") }];
    return { sections: filled(this.#sections, { encounter: fights.at(0)?.value, audience: "players" }) };
  }

  /** @override */
  opened() {
    this.element.addEventListener("change", () => this.guarded(() => this.#tellSize()));
  }

  /** @override */
  async confirm() {
    const { encounter, audience } = this.#wishes();
    const { html } = await this.#file();
    // Named by number, since an encounter's name may be one that players must not see.
    const name = ["replay", game.world.id, encounter, audience].filter(Boolean).join("-");
    foundry.utils.saveDataToFile(html, "text/html", `${name}.html`);
    await this.close();
  }

  #wishes() {
    return /** @type {Wishes} */ (readFields(this.element, this.#sections));
  }

  #file() {
    const wishes = JSON.stringify([this.#wishes(), ledger.version, ledger.status]);
    if (wishes !== this.#made.wishes || !this.#made.file)
      this.#made = { wishes, file: fileOf(this.#wishes()) };
    const made = this.#made;
    made.file?.catch(() => (made.file = null));
    return /** @type {ReturnType<typeof fileOf>} */ (made.file);
  }

  async #tellSize() {
    const [wishes, line] = [this.#wishes(), this.element.querySelector(".wound-size")];
    const hasPictures = wishes.scenery || wishes.portraits;
    line?.replaceChildren(hasPictures ? t("Replay.Measuring") : "");
    if (!hasPictures) return;
    const { html, bare, lacking } = await this.#file();
    if (!this.isOpen || JSON.stringify(wishes) !== JSON.stringify(this.#wishes())) return;
    const sizes = t("Replay.Size", { size: sizeOf(html), bare: sizeOf(bare) });
    line?.replaceChildren(sizes, lacking ? ` ${t("Replay.Lacking", { count: lacking })}` : "");
  }
}

/** @param {Wishes} wishes */
async function fileOf({ encounter, audience, ...wanted }) {
  /** @type {Protocol.ReplayPage} */
  const { html, pictures } = await ledger.send({
    type: "replay",
    encounter,
    for_players: audience === "players",
  });
  const grounds = wanted.scenery ? await groundPictures(pictures) : {};
  const faces = wanted.portraits ? await portraits(pictures) : {};
  const lacking = wanted.scenery ? Object.keys(pictures.grounds).length - Object.keys(grounds).length : 0;
  return { html: withPictures(html, { grounds, portraits: faces }), bare: html, lacking };
}

/** @param {string} text */
function sizeOf(text) {
  const kilobytes = Math.ceil(new Blob([text]).size / 1000);
  return kilobytes < 1000 ? `${kilobytes} kB` : `${(kilobytes / 1000).toFixed(1)} MB`;
}
