import { enrol, overridesOf, setOverrides } from "../capture/enrol.mjs";
import { record } from "../capture/record.mjs";
import { digest, ID, t } from "../common.mjs";
import { ledger } from "../link/ledger.mjs";
import { hasAdapter, system } from "../systems/index.mjs";
import { choice, filled, readFields } from "./fields.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";
import { statsForm } from "./stats-form.mjs";
import { nameOf } from "./words.mjs";

/** Once the ledger tracks these, they change by an entry in the history and not by enrolling again. */
const SETTERS = { hp: "set", temp_hp: "set_temp_hp" };

/**
 * The GM's overrides of a sheet's stats. In a game system without an adapter they are all the stats
 * there are, and the first thing to settle is which rule set to play by.
 */
export class StatsWindow extends FormWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["wound-stats"],
    window: { icon: "fa-solid fa-sliders" },
    position: { width: 500 },
  };

  /** @override */
  static PARTS = { stats: { template: windowTemplate("stats"), templates: FIELDS } };

  #actor;
  /** @type {import("./fields.mjs").Section[]} */
  #sections = [];
  /** @type {Record<string, any>} */
  #shown = {};
  #asksRuleset = false;

  /** @param {Actor} [actor] Without one, the window only asks for the rule set. */
  constructor(actor) {
    super({ id: `wound-ledger-stats-${digest(actor?.uuid)}` });
    this.#actor = actor;
  }

  /** @override */
  get title() {
    return this.#actor ? t("Stats.Title", { name: nameOf(this.#actor) }) : t("Title");
  }

  /** @override */
  opened() {
    // Only while it has no stats to show: drawing it again would lose what was typed.
    this.follow(["woundLedger.status"], () => (this.#asksRuleset || !this.#sections.length) && this.render());
  }

  /** @override */
  async context() {
    const [actor, rules] = [this.#actor, ledger.rules];
    this.#asksRuleset = !hasAdapter() && !rules && !system().ruleset;
    if (this.#asksRuleset) return this.#form(rulesetForm(), {}, "Stats.ChooseRules");
    if (!actor || !rules) return this.#form([], {}, "Link.Offline");

    /** @type {Record<string, any>} */
    const known = ledger.combatants[actor.uuid] ?? {};
    const names = rules.stats.filter((name) => !(name in system().pools(actor)));
    const fallback = hasAdapter() ? await system().stats(actor) : (known.stats ?? {});
    const tracked = known.hp == null ? {} : { hp: known.hp, temp_hp: known.temp_hp };
    const values = { ...overridesOf(actor), ...tracked };
    return this.#form(
      statsForm(rules, names, fallback),
      values,
      hasAdapter() ? "Stats.Overrides" : "Stats.Typed",
    );
  }

  /**
   * @param {import("./fields.mjs").Section[]} sections
   * @param {Record<string, any>} values
   * @param {string} intro
   */
  #form(sections, values, intro) {
    [this.#sections, this.#shown] = [sections, values];
    const [first] = sections.flatMap(({ fields }) => fields);
    if (first) first.autofocus = true;
    return { intro: t(intro), sections: filled(sections, values) };
  }

  /** @override */
  async confirm() {
    /** @type {Record<string, any>} */
    const typed = foundry.utils.expandObject(readFields(this.element, this.#sections));
    if (this.#asksRuleset) await game.settings.set(ID, "ruleset", typed.ruleset);
    else if (this.#actor && this.#sections.length) await this.#save(this.#actor, typed);
    await (this.#asksRuleset && this.#actor ? this.render() : this.close());
  }

  /**
   * @param {Actor} actor
   * @param {Record<string, any>} stats
   */
  async #save(actor, stats) {
    const wasTracked = ledger.combatants[actor.uuid]?.hp != null;
    const before = overridesOf(actor);
    // A pasted token copies the overrides, and should start from its own first hit points.
    await setOverrides(actor, wasTracked ? { ...stats, hp: before.hp, temp_hp: before.temp_hp } : stats);
    try {
      await enrol(actor.uuid);
    } catch (refusal) {
      // Stats that the ledger refuses would make it refuse every later hit on this creature.
      await setOverrides(actor, before);
      throw refusal;
    }
    for (const [pool, setter] of Object.entries(wasTracked ? SETTERS : {})) {
      if (pool in stats && stats[pool] !== this.#shown[pool]) {
        await record({ type: "adjust", target: actor.uuid, [setter]: stats[pool] });
      }
    }
  }
}

function rulesetForm() {
  const options = ["dnd4e", "gurps"].map((value) => ({ value, label: t(`Settings.Ruleset.${value}`) }));
  return [{ fields: [choice("ruleset", options, { label: t("Settings.Ruleset.Name"), required: true })] }];
}
