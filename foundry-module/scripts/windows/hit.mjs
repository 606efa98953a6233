import { digest } from "../base/commands.mjs";
import { actorOf, nameOf } from "../base/creatures.mjs";
import { t, word } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { viewOf } from "../bridge/views.mjs";
import { readStats } from "../queue/enrol.mjs";
import { submit } from "../queue/record.mjs";
import { actionForm, hasForm } from "./action-form.mjs";
import { filled, inputOf, readFields } from "./fields.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";
import { followHiddenTokens, namesHiddenToken, PARTIES } from "./secrecy.mjs";
import { StatsWindow } from "./stats.mjs";

/**
 * A hit that the game system did not report, with any dice that were rolled on the table. An action
 * of any kind that waited in the queue and was then refused comes back in this form too.
 */
export class HitWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    window: { icon: "fa-solid fa-burst" },
    position: { width: 440 },
    actions: { stats: HitWindow.#openStats },
  };

  /** @override */
  static PARTS = { hit: { template: windowTemplate("hit"), templates: FIELDS } };

  #command;
  #refusal;
  /** @type {import("./fields.mjs").Section[]} */
  #sections = [];

  /**
   * @param {WoundLedger.Command} command What the form starts with.
   * @param {string} [refusal] Why the ledger did not take it.
   */
  constructor(command, refusal) {
    const { type, target, id } = command;
    const title = type === "hit" ? t("Entry.Title") : t("Entry.TitleOf", { action: word(type) });
    super({ id: `wound-ledger-hit-${digest(target, id)}`, window: { title } });
    // One id for the life of the form, so that sending it twice records one hit.
    this.#command = /** @type {WoundLedger.Command} */ ({ ...command, id: id ?? foundry.utils.randomID() });
    this.#refusal = refusal;
  }

  /** @override */
  opened() {
    this.follow(["woundLedger.status"], () => !this.#sections.length && this.render());
  }

  /** @override */
  async context() {
    const command = this.#command;
    const involved = PARTIES.flatMap((party) => actorOf(command[party] ?? "") ?? []);
    // Without the tables' lists, the form would take what the ledger is bound to refuse.
    const lacksLists = !hasForm(command);
    this.#sections = lacksLists ? [] : actionForm({ type: command.type, command, dice: [] }, { involved });
    const refused = this.#refusal && t("Entry.Refused", { reason: this.#refusal });
    return {
      sections: filled(this.#sections, command),
      problem: lacksLists ? t("Entry.NoTables") : refused,
      verb: t(command.type === "hit" ? "Entry.Record" : "Entry.RecordOther"),
      hasTarget: "target" in command,
    };
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onRender(context, options) {
    await super._onRender(context, options);
    if (this.#sections.length) followHiddenTokens(this.element, this.#refusal ? this.#command : {});
  }

  /** @override */
  async confirm() {
    const shown = this.#sections.flatMap(({ fields }) => fields).map(({ name }) => name.split(".")[0]);
    const unshown = Object.entries(this.#command).filter(([name]) => !shown.includes(name));
    const command = /** @type {WoundLedger.Command} */ ({
      ...Object.fromEntries(unshown),
      // Left unsaid, it would be made secret whatever the box shows.
      ...(namesHiddenToken(this.element) && { secret: false }),
      ...foundry.utils.expandObject(readFields(this.element, this.#sections)),
    });
    for (const party of PARTIES) await requireStats(this.#actor(party));
    await submit(command);
    await this.close();
  }

  /** @param {string} party */
  #actor(party) {
    return actorOf(inputOf(this.element, party)?.value ?? "");
  }

  /** @this {HitWindow} */
  static #openStats() {
    const target = this.#actor("target");
    if (target) new StatsWindow(target).show();
    else this.complain(t("Entry.NoToken"));
  }
}

/**
 * A creature cannot be enrolled without the rule set's required stats, which its sheet may not supply.
 * @param {Actor | undefined} actor
 */
async function requireStats(actor) {
  if (!actor || actor.uuid in ledger.combatants || viewOf(actor)) return;
  const stats = await readStats(actor);
  const stat = ledger.rules?.stat_form.find(({ name = "", required }) => required && !(name in stats))?.label;
  if (!stat) return;
  new StatsWindow(actor).show();
  throw new Refusal({ code: "no_stats", message: t("Entry.NeedsStats", { name: nameOf(actor), stat }) });
}
