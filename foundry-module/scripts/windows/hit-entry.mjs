import { readStats } from "../capture/enrol.mjs";
import { record } from "../capture/record.mjs";
import { digest, t } from "../common.mjs";
import { actorOf } from "../creatures.mjs";
import { Refusal } from "../link/connection.mjs";
import { ledger } from "../link/ledger.mjs";
import { system } from "../systems/index.mjs";
import { hitForm } from "./action-form.mjs";
import { filled, inputOf, readFields } from "./fields.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";
import { StatsWindow } from "./stats.mjs";
import { nameOf } from "./words.mjs";

/** A hit that the game system did not report, with any dice that were rolled on the table. */
export class HitWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    window: { title: "WOUNDLEDGER.Entry.Title", icon: "fa-solid fa-burst" },
    position: { width: 440 },
    actions: { stats: HitWindow.#openStats },
  };

  /** @override */
  static PARTS = { hit: { template: windowTemplate("hit"), templates: FIELDS } };

  #hit;
  #sections;

  /** @param {{target: Actor, attacker?: Actor, id?: string}} hit */
  constructor({ target, attacker, id }) {
    super({ id: `wound-ledger-hit-${digest(target.uuid, id)}` });
    // One id for the life of the form, so that sending it twice records one hit.
    this.#hit = {
      type: "hit",
      id: id ?? foundry.utils.randomID(),
      target: target.uuid,
      attacker: attacker?.uuid,
    };
    this.#sections = hitForm(attacker ? [target, attacker] : [target]);
  }

  /** @override */
  async context() {
    return { sections: filled(this.#sections, this.#hit) };
  }

  /** @override */
  async confirm() {
    const { type, id } = this.#hit;
    const hit = { type, id, ...foundry.utils.expandObject(readFields(this.element, this.#sections)) };
    for (const party of ["target", "attacker"]) await requireStats(this.#actor(party));
    if ((await record(hit)) === null) ui.notifications.info(t("Entry.Queued"));
    await this.close();
  }

  /** @param {string} party */
  #actor(party) {
    return actorOf(inputOf(this.element, party).value);
  }

  /** @this {HitWindow} */
  static #openStats() {
    const target = this.#actor("target");
    if (target) new StatsWindow(target).show();
  }
}

/**
 * A GURPS creature cannot be enrolled without HT, which no sheet supplies in another game system.
 * @param {Actor | undefined} actor
 */
async function requireStats(actor) {
  if (!actor || system().ruleset !== "gurps" || actor.uuid in ledger.combatants) return;
  if ("ht" in (await readStats(actor))) return;
  new StatsWindow(actor).show();
  throw new Refusal({ code: "no_stats", message: t("Entry.NeedsStats", { name: nameOf(actor) }) });
}
