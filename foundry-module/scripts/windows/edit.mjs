import { digest } from "../base/commands.mjs";
import { t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { enrolIfNew } from "../queue/enrol.mjs";
import { attempt } from "../queue/record.mjs";
import { actionForm, declaredFields } from "./action-form.mjs";
import { ActionWindow } from "./action-window.mjs";
import { choice, flag } from "./fields.mjs";
import { PARTIES } from "./secrecy.mjs";
import { amendedStats, setupForm } from "./setup-forms.mjs";

const OUTCOMES = ["hit", "miss"];
const LARGEST_PAGE = 500;

/**
 * @typedef {object} Surroundings
 * @property {Protocol.Row[]} linked The hit-point entries that go with the action.
 * @property {number} hits How many hits stand in its batch.
 * @property {Record<string, string>} roster
 */

/** Amends an entry by whatever the GM changes in its form. */
export class EditWindow extends ActionWindow {
  #row;
  #around;
  #proposed;

  /**
   * @param {Protocol.Row} row
   * @param {string} [type] What the form makes of it from the start.
   */
  static open(row, type = row.type, proposed = {}) {
    return attempt(surroundingsOf(row).then((around) => new EditWindow(row, around, type, proposed).show()));
  }

  /**
   * @param {Protocol.Row} row
   * @param {Surroundings} around
   * @param {string} type
   * @param {object} proposed Changes that are filled in already.
   */
  constructor(row, around, type, proposed) {
    super({ type: "amend", action: row.id });
    this.#row = row;
    this.#around = around;
    this.#proposed = proposed;
    this.type = type;
  }

  /** @override */
  fields() {
    const [row, { type }] = [this.#row, this];
    const heading = { headline: `#${row.number} ${row.headline}`, steps: row.steps.join("; ") };
    const setup = setupForm(row);
    if (setup) return { ...heading, ...setup };

    const action = type === row.type ? row : { type, command: row.command, dice: [] };
    const sections = actionForm(action, this.#around);
    const [{ hits }, [, main]] = [this.#around, sections];
    // A miss does not show what it had as a hit.
    if (type === "hit" && action !== row && row.amended) {
      for (const field of main.fields) field.required = false;
      main.hint = t("Form.AsItWas");
    }
    if (action === row && hits > 1) {
      const all = { ...flag("all_targets"), label: t("Form.AllTargets", { hits }), full: true };
      sections.splice(2, 0, { fields: [all] });
    }
    if (OUTCOMES.includes(type))
      sections[0].fields.push(choice("type", OUTCOMES, { label: t("Form.Outcome"), required: true }));
    return {
      ...heading,
      sections,
      values: { ...row.command, ...this.#proposed, type },
      settled: row.command,
    };
  }

  /** @override */
  async correction() {
    const row = this.#row;
    const { all_targets: isForAll, ...typed } = this.typed();
    /** @type {Record<string, unknown>} */
    const recorded = { ...this.drawn, ...("type" in typed && { type: row.type }) };
    for (const name of Object.keys(this.#proposed)) recorded[name] = row.command[name];
    const changed = Object.keys({ ...recorded, ...typed })
      .filter((name) => digest(typed[name]) !== digest(recorded[name]))
      .map((name) => [name, typed[name] ?? null]);
    if (!changed.length || (this.type !== row.type && this.element.matches(":invalid"))) return null;
    /** @type {Record<string, any>} */
    const { linked: amounts = {}, ...changes } = foundry.utils.expandObject(Object.fromEntries(changed));
    if (changes.stats) changes.stats = amendedStats(row, changes.stats);
    if (isForAll) return { type: "amend", action: row.id, ...forAllTargets(changes, amounts) };
    await enrolIfNew({ type: row.type, ...changes });
    const linked = Object.entries(amounts).map(([number, hp]) => ({
      action: Number(number),
      changes: { hp },
    }));
    return { type: "amend", action: row.id, changes, linked };
  }
}

/**
 * @param {Record<string, any>} changes
 * @param {Record<string, number>} amounts Of the linked entries.
 */
function forAllTargets({ damage, ...others }, amounts) {
  const damages = [damage, ...Object.values(amounts).map(Math.abs)].filter((each) => each !== undefined);
  if (damages.length !== 1 || Object.keys(others).length)
    throw new Refusal({ code: "only_damage", message: t("Form.OnlyDamage") });
  return { damage: damages[0] ?? 0, all_targets: true };
}

/**
 * @param {Protocol.Row} row
 * @returns {Promise<Surroundings>}
 */
async function surroundingsOf(row) {
  const { batch, type, command } = row;
  const [linked, together, { combatants: roster }] = await Promise.all([
    linkedTo(row),
    batch && type === "hit" ? ledger.history({ action: batch, limit: LARGEST_PAGE }) : [],
    ledger.send({ type: "roster" }),
    ledger.follow(...[...PARTIES, "combatant"].flatMap((party) => command[party] ?? [])),
  ]);
  const hits = together.filter(
    (each) => each.type === "hit" && each.stands && each.command.attacker === command.attacker,
  );
  return { linked, roster, hits: hits.length };
}

/**
 * The damage or healing that the game system applied for an action: what an undo would take with it.
 * @param {Protocol.Row} row
 */
async function linkedTo({ id, type }) {
  if (!declaredFields(type)?.some((field) => field.linked)) return [];
  /** @type {Protocol.CorrectionResult} */
  const { linked } = await ledger.send({ type: "undo", action: id, preview: true });
  const rows = await Promise.all(linked.map(({ action }) => ledger.history({ action })));
  return rows.flat().filter(({ stands, command }) => stands && "hp" in command);
}
