import { hasAdapter, readPools, ruleSetOptions, system } from "../base/adapter.mjs";
import { digest } from "../base/commands.mjs";
import { ID } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { labelOf } from "../bridge/views.mjs";
import { enrol, fixedBySheet, overridesOf, readingOf, readSheet, setOverrides } from "../queue/enrol.mjs";
import { record } from "../queue/record.mjs";
import { choice, filled, inputOf, readFields } from "./fields.mjs";
import { FIELDS, FormWindow, windowTemplate } from "./form-window.mjs";
import { statsForm } from "./stats-form.mjs";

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
    return this.#actor ? t("Stats.Title", { name: labelOf(this.#actor) }) : t("Title");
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
    // The kept tables are not enough here: the form shows, and corrects, what the ledger holds.
    if (!actor || !rules || !ledger.ready) return this.#form([], {}, "Link.Offline");

    await ledger.follow(actor.uuid);
    /** @type {Record<string, any>} */
    const known = ledger.combatants[actor.uuid] ?? {};
    const [sheet, overrides] = [await system().stats(actor), overridesOf(actor)];
    // Without a sheet, the ledger's stats apply: all but the typed ones, which go when they are emptied.
    const untyped = Object.entries(known.stats ?? {}).filter(([name]) => !(name in overrides));
    const read = await readingOf({ ...sheet, hp: readPools(actor).hp });
    const fallback = hasAdapter()
      ? { ...sheet, ...read?.stats, ...read?.blanks }
      : Object.fromEntries(untyped);
    const tracked = known.hp == null ? {} : { hp: known.hp, temp_hp: known.temp_hp };
    const form = this.#form(
      statsForm(
        rules,
        fixedBySheet(actor, sheet),
        { ...fallback, hp: known.hp },
        known.figure ?? read?.figure,
      ),
      { ...overrides, ...tracked },
      hasAdapter() ? "Stats.Overrides" : "Stats.Typed",
    );
    return { ...form, read };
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
    if (stats.hp !== this.#shown.hp && stats.hp > stats.max_hp)
      throw new Refusal({ code: "over_maximum", message: t("Stats.OverMaximum") });
    await ledger.follow(actor.uuid);
    const wasTracked = ledger.combatants[actor.uuid]?.hp != null;
    const before = overridesOf(actor);
    // A pasted token copies the overrides, and should start from its own first hit points.
    await setOverrides(actor, wasTracked ? { ...stats, hp: before.hp, temp_hp: before.temp_hp } : stats);
    try {
      const sheet = await readSheet(actor);
      await enrol(actor.uuid, { ...sheet, stats: { ...unset(actor, before, stats), ...sheet.stats } });
    } catch (refusal) {
      // Stats that the ledger refuses would make it refuse every later hit on this creature.
      await setOverrides(actor, before);
      throw refusal;
    }
    // A creature always has hit points, but an empty box of temporary ones means none.
    const pools = { temp_hp: 0, ...stats };
    for (const [pool, setter] of Object.entries(wasTracked ? SETTERS : {})) {
      const value = foundry.utils.getProperty(pools, pool);
      if (inputOf(this.element, pool) && value !== undefined && value !== this.#shown[pool])
        await record({ type: "adjust", target: actor.uuid, [setter]: value });
    }
  }
}

/**
 * The ledger keeps a stat until it is told otherwise, so each one that the GM has emptied is named.
 * @param {Actor} actor
 * @param {Record<string, any>} before
 * @param {Record<string, any>} typed
 */
function unset(actor, before, typed) {
  const known = ledger.combatants[actor.uuid];
  const emptied = Object.keys(before).filter((name) => known && !(name in typed || name in SETTERS));
  // Ledgers of format 1 did not note that a maximum was only taken from a required stat.
  const gaveMaximum = ledger.rules?.stat_form.some(
    ({ name = "", required }) => required && typed[name] !== before[name] && known?.max_hp === before[name],
  );
  if (known && gaveMaximum && !("hp" in before)) emptied.push("max_hp");
  return Object.fromEntries(emptied.map((name) => [name, null]));
}

function rulesetForm() {
  return [
    { fields: [choice("ruleset", ruleSetOptions(), { label: t("Settings.Ruleset.Name"), required: true })] },
  ];
}
