/** The parts of a roll's formula. */
import { Strict, checkKeys } from "../common/strict.mjs";

/** Faces that a test wants next, before chance takes over. */
export const rigged = [];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export class RollTerm extends Strict {
  _evaluated = true;

  constructor({ options = {} }) {
    super();
    this.options = options;
  }

  static fromData({ class: name, evaluated, ...data }) {
    const type = TERMS[name] ?? CONFIG.Dice.terms.d;
    return Object.assign(new type(data), { _evaluated: evaluated });
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get dice() {
    return [];
  }

  get isDeterministic() {
    return this.dice.length === 0;
  }

  /** The stand-in's own way in: it never waits, whereas a game system may make `evaluate` wait. */
  _settle() {}

  toJSON() {
    const fields = this.constructor.SERIALIZE_ATTRIBUTES.map((name) => [name, this[name]]);
    const { options, _evaluated: evaluated } = this;
    return { class: this.constructor.name, options, evaluated, ...Object.fromEntries(fields) };
  }
}

export class Die extends RollTerm {
  static DENOMINATION = "d";
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];

  constructor(data = {}) {
    checkKeys("Die", data, ["number", "faces", "results", "modifiers", "options"]);
    super(data);
    const { number = 1, faces = 6, results = [], modifiers = [] } = data;
    Object.assign(this, { number, faces, results, modifiers, _evaluated: results.length > 0 });
  }

  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get dice() {
    return [this];
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? sum(this.values) : undefined;
  }

  getTooltipData() {
    const { expression: formula, total, faces, flavor, results: rolls } = this;
    return { formula, total, faces, flavor, rolls };
  }

  evaluate(options) {
    this._settle(options);
    return this;
  }

  /** Of the modifiers, only keeping the highest or the lowest die does anything. */
  _settle({ minimize = false, maximize = false, skipDice = false } = {}) {
    const face = () => {
      if (minimize || maximize) return minimize ? 1 : this.faces;
      return rigged.shift() ?? 1 + Math.floor(Math.random() * this.faces);
    };
    while (!skipDice && this.results.length < this.number)
      this.results.push({ result: face(), active: true });
    const keep = { kh: -1, kl: 1 }[this.modifiers[0]];
    const dropped = keep ? this.results.toSorted((a, b) => keep * (a.result - b.result)).slice(1) : [];
    for (const result of dropped) result.active = false;
    this._evaluated = true;
  }
}

export class NumericTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number"];

  constructor(data) {
    super(data);
    this.number = data.number;
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["operator"];

  constructor(data) {
    super(data);
    this.operator = data.operator;
  }

  get expression() {
    return this.operator;
  }

  get total() {
    return this.operator;
  }
}

/** A function of inner formulas, such as `max(1, 1d4)`. */
export class FunctionTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls"];

  constructor(data) {
    super(data);
    const { fn, terms, rolls } = data;
    Object.assign(this, { fn, terms });
    this.rolls = rolls?.map((roll) => Roll.fromData(roll)) ?? terms.map((term) => new Roll(term));
  }

  get expression() {
    return `${this.fn}(${this.terms.join(", ")})`;
  }

  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }

  get total() {
    const totals = this.rolls.map((roll) => roll.total);
    return this.fn ? (CONFIG.Dice.functions[this.fn] ?? Math[this.fn])(...totals) : totals[0];
  }

  _settle(options) {
    for (const roll of this.rolls) roll._settle(options);
  }
}

export class ParentheticalTerm extends FunctionTerm {
  constructor({ term, ...data }) {
    super({ fn: "", terms: [term], ...data });
  }
}

const TERMS = { Die, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm };
