import { Strict, checkKeys, fail } from "../common/strict.mjs";
import { getProperty } from "../common/utils.mjs";
import { Die, NumericTerm, OperatorTerm, termFromData } from "./terms.mjs";

const TERM =
  /\s*(?:(?<number>\d*)d(?<faces>\d+)|(?<value>\d+(?:\.\d+)?)|(?<operator>[-+*/()]))(?:\[(?<flavor>[^\]]*)\])?\s*/gy;

function parseTerm({ groups: { number, faces, value, operator, flavor } }) {
  const options = flavor ? { flavor } : {};
  if (faces) return new Die({ number: Number(number || 1), faces: Number(faces), options });
  return value ? new NumericTerm({ number: Number(value), options }) : new OperatorTerm({ operator });
}

/** Dice, numbers, brackets and the four operations. */
export class Roll extends Strict {
  _evaluated = false;

  constructor(formula = "", data = {}, options = {}) {
    super();
    Object.assign(this, { data, options, terms: Roll.parse(formula, data) });
  }

  static create(...args) {
    return new this(...args);
  }

  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(/@([\w.-]+)/g, (match, path) => getProperty(data, path) ?? missing ?? match);
  }

  static parse(formula, data = {}) {
    const filled = Roll.replaceFormulaData(formula, data, { missing: "0" }).trim();
    const matches = [...filled.matchAll(TERM)];
    if (matches.map(([text]) => text).join("") !== filled) throw new Error(`Unable to parse "${formula}"`);
    return matches.map(parseTerm);
  }

  static safeEval(expression) {
    const result = /^[-+*/().\d\s]+$/.test(expression) ? new Function(`return ${expression}`)() : NaN;
    if (!Number.isFinite(result)) throw new Error(`"${expression}" does not give a number`);
    return result;
  }

  static fromTerms(terms, options = {}) {
    const operands = terms.filter((term) => !(term instanceof OperatorTerm));
    if (terms.length < operands.length * 2 - 1) fail("a roll needs an operator between its terms");
    const _evaluated = terms.every((term) => term._evaluated);
    return Object.assign(new this("", {}, options), { terms, _evaluated });
  }

  static fromData({ terms, options, evaluated }) {
    return Object.assign(new this("", {}, options), {
      terms: terms.map(termFromData),
      _evaluated: evaluated,
    });
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get formula() {
    return this.terms.map((term) => term.formula).join(" ");
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get isDeterministic() {
    return this.dice.length === 0;
  }

  get result() {
    return this.terms.map((term) => term.total).join(" ");
  }

  get total() {
    return this._evaluated ? Roll.safeEval(this.result || "0") : undefined;
  }

  async evaluate(options = {}) {
    checkKeys("Roll#evaluate", options, ["minimize", "maximize", "allowStrings", "allowInteractive"]);
    return this.#roll(options);
  }

  evaluateSync({ strict = true, ...options } = {}) {
    if (this.isDeterministic || options.minimize || options.maximize) return this.#roll(options);
    if (strict) throw new Error("This Roll contains terms that cannot be synchronously evaluated.");
    for (const die of this.dice) die._evaluated = true;
    this._evaluated = true;
    return this;
  }

  #roll(options) {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    for (const term of this.terms) term.evaluate(options);
    this._evaluated = true;
    return this;
  }

  async toMessage(data = {}, options = {}) {
    if (!this._evaluated) await this.evaluate();
    return ChatMessage.create({ content: String(this.total), ...data, rolls: [this] }, options);
  }

  toJSON() {
    const { options, formula, terms, total, _evaluated: evaluated } = this;
    return { class: this.constructor.name, options, formula, terms, total, evaluated };
  }
}
