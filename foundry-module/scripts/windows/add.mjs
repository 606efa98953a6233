import { t, word } from "../base/text.mjs";
import { nextRow } from "../bridge/history.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { enrolIfNew } from "../queue/enrol.mjs";
import { attempt, submit } from "../queue/record.mjs";
import { actionForm, declaredFields } from "./action-form.mjs";
import { ActionWindow } from "./action-window.mjs";
import { choice } from "./fields.mjs";
import { namesHiddenToken, PARTIES } from "./secrecy.mjs";

/** Nothing can be put before these entries, so the next other one stands in. */
const PLACELESS = ["start", "tables", "begin", "choose", "undo", "redo", "amend", "rewind"];

/** Something that was forgotten: its form, and what follows if it is put into the past. */
export class AddWindow extends ActionWindow {
  #next;
  #start;
  #roster;
  #kinds = kinds();

  /**
   * @param {Protocol.Row | undefined} row What it comes before. Without one, it is the newest action.
   * @param {Record<string, any>} [start] What the form starts with.
   */
  static open(row, start = { target: row?.command.target }) {
    const next = row && !hasPlace(row) ? nextRow(hasPlace, row.number) : row;
    const parties = ledger.follow(...PARTIES.flatMap((party) => start[party] ?? []));
    const ready = Promise.all([next, ledger.send({ type: "roster" }), parties]);
    return attempt(ready.then(([next, { combatants }]) => new AddWindow(next, start, combatants).show()));
  }

  /**
   * @param {Protocol.Row | undefined} next
   * @param {Record<string, any>} start
   * @param {Record<string, string>} roster
   */
  constructor(next, start, roster) {
    super({ type: "add", before: next?.id, id: start.id });
    // Its dice follow from its id, so the preview must have the same.
    this.#start = { ...start, id: start.id ?? foundry.utils.randomID() };
    this.#next = next;
    this.#roster = roster;
    this.type = "hit";
  }

  get #kind() {
    return this.#kinds.find(({ value }) => value === this.type) ?? this.#kinds[0];
  }

  /** @override */
  fields() {
    const { type, amount } = this.#kind;
    const action = { type, command: { ...this.#start, ...amount }, dice: [] };
    const sections = actionForm(action, { roster: this.#roster });
    for (const field of sections.flatMap(({ fields }) => fields)) delete field.value;
    const kind = choice("type", this.#kinds, { label: t("Add.Kind"), required: true });
    const { number = 0, headline = "", round, type: nextType } = this.#next ?? {};
    return {
      headline: this.#next ? t("Add.Before", { number, headline }) : t("Add.Now"),
      steps: round ? t(nextType === "round" ? "Add.RoundBefore" : "Add.InRound", { round }) : "",
      sections: [{ fields: [kind] }, ...sections],
      values: { ...this.#start, type: this.type },
    };
  }

  /**
   * @override
   * @param {{parts: string[]}} [options]
   */
  async context(options) {
    const notice = t(this.#next ? "Add.NoPreview" : "Add.NothingSince");
    return { ...(await super.context(options)), notice, isPlain: !this.#next };
  }

  /** @override */
  async correction() {
    if (!this.#next || this.element.matches(":invalid")) return null;
    const action = this.#action();
    await enrolIfNew(action);
    return { ...action, before: this.#next.id };
  }

  /** @override */
  async confirm() {
    if (this.#next) return super.confirm();
    await submit(this.#action());
    await this.close();
  }

  /** @returns {WoundLedger.Command} */
  #action() {
    return {
      // Left unsaid, it would be made secret whatever the box shows.
      ...(namesHiddenToken(this.element) && { secret: false }),
      ...foundry.utils.expandObject(this.typed()),
      type: this.#kind.type,
      id: this.#start.id,
    };
  }
}

/** @param {Protocol.Row} row */
function hasPlace({ type }) {
  return !PLACELESS.includes(type);
}

/**
 * What the rule set declares. An adjustment has one amount, so each of those is a kind by itself.
 * @returns {{value: string, label: string, type: string, amount?: object}[]}
 */
function kinds() {
  return Object.keys(ledger.rules?.forms ?? {}).flatMap((type) => {
    const key = `Queue.Kind.${type}`;
    if (type !== "adjust")
      return { value: type, type, label: game.i18n.has(`WOUNDLEDGER.${key}`) ? t(key) : word(type) };
    const others = (declaredFields(type) ?? []).filter(({ kind }) => kind === "number");
    return [
      { label: word("damage"), amount: { hp: -1 } },
      { label: word("healing"), amount: { hp: 1 } },
      ...others.map(({ name = "", label = "" }) => ({ label, amount: { [name]: 0 } })),
    ].map((kind, index) => ({ ...kind, type, value: `${type}.${index}` }));
  });
}
