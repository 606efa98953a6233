import { html } from "../common/html.mjs";
import { Strict, checkKeys, fail } from "../common/strict.mjs";
import { getProperty } from "../common/utils.mjs";
import { parseFormula } from "./parser.mjs";
import { OperatorTerm, RollTerm } from "./terms.mjs";

const formulaOf = (terms) => terms.map((term) => term.formula).join(" ");

export class Roll extends Strict {
  static TOOLTIP_TEMPLATE = "templates/dice/tooltip.hbs";

  _evaluated = false;
  _total = undefined;

  constructor(formula = "", data = {}, options = {}) {
    super();
    Object.assign(this, { data, options, terms: this.constructor.parse(String(formula), data) });
    this._formula = formulaOf(this.terms);
  }

  static create(...args) {
    return new CONFIG.Dice.rolls[0](...args);
  }

  /** From v14 a value that holds references of its own is filled in too. */
  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@([\w.-]+)/g, (match, path) => {
      const value = getProperty(data, path) ?? missing ?? match;
      const isNested = game.release.generation >= 14 && value !== match;
      return isNested ? this.replaceFormulaData(String(value), data, { missing }) : value;
    });
  }

  static parse(formula, data = {}) {
    return parseFormula(this.replaceFormulaData(formula, data, { missing: "0" }));
  }

  static validate(formula) {
    try {
      return Boolean(new this(formula).evaluateSync({ strict: false }));
    } catch {
      return false;
    }
  }

  static safeEval(expression) {
    const functions = { ...CONFIG.Dice.functions };
    for (const name of Object.getOwnPropertyNames(Math)) functions[name] ??= Math[name];
    const result = new Function(...Object.keys(functions), `return (${expression})`)(
      ...Object.values(functions),
    );
    if (!Number.isFinite(result)) throw new Error(`"${expression}" does not give a number`);
    return result;
  }

  static fromTerms(terms, options = {}) {
    const operands = terms.filter((term) => !(term instanceof OperatorTerm));
    if (terms.length < operands.length * 2 - 1) fail("a roll needs an operator between its terms");
    const roll = Object.assign(new this("", {}, options), { terms, _formula: formulaOf(terms) });
    return terms.every((term) => term._evaluated) ? roll._settle() : roll;
  }

  static fromData({ class: name, formula, terms, options, total, evaluated }) {
    const type = CONFIG.Dice.rolls.find((each) => each.name === name) ?? Roll;
    const fields = { _formula: formula, _total: total, _evaluated: evaluated };
    return Object.assign(new type("", {}, options), fields, { terms: terms.map(RollTerm.fromData) });
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get formula() {
    return formulaOf(this.terms);
  }

  get dice() {
    return this.terms.flatMap((term) => term.dice);
  }

  get isDeterministic() {
    return this.dice.length === 0;
  }

  get result() {
    return this.terms.map((term) => term.total).join(" ");
  }

  get total() {
    return this._total;
  }

  async evaluate(options = {}) {
    checkKeys("Roll#evaluate", options, ["minimize", "maximize", "allowStrings", "allowInteractive"]);
    return this._settle(options);
  }

  roll(options) {
    return this.evaluate(options);
  }

  evaluateSync({ strict = true, ...options } = {}) {
    const skipDice = !this.isDeterministic && !options.minimize && !options.maximize;
    if (skipDice && strict)
      throw new Error("This Roll contains terms that cannot be synchronously evaluated.");
    return this._settle({ ...options, skipDice });
  }

  _settle(options) {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    for (const term of this.terms) term._settle(options);
    return Object.assign(this, { _evaluated: true, _total: Roll.safeEval(this.result || "0") });
  }

  async getTooltip() {
    return "";
  }

  async render({ isPrivate = false } = {}) {
    return html`<div class="dice-roll">
      <div class="dice-formula">${isPrivate ? "???" : this.formula}</div>
      <h4 class="dice-total">${isPrivate ? "?" : this.total}</h4>
    </div>`.outerHTML;
  }

  async toMessage(data = {}, options = {}) {
    if (!this._evaluated) await this.evaluate();
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] }, options);
  }

  toJSON() {
    const { options, _formula: formula, terms, total, _evaluated: evaluated } = this;
    return { class: this.constructor.name, options, formula, terms, total, evaluated };
  }
}
