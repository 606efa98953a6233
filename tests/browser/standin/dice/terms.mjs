/** The parts of a roll's formula. */
import { Strict, checkKeys } from "../common/strict.mjs";

/** Faces that a test wants next, before chance takes over. */
export const rigged = [];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

class RollTerm extends Strict {
  _evaluated = true;

  constructor({ options = {} }) {
    super();
    this.options = options;
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get isDeterministic() {
    return true;
  }

  evaluate() {
    return this;
  }

  toJSON() {
    const { _evaluated: evaluated, ...fields } = this;
    return { class: this.constructor.name, evaluated, ...fields };
  }
}

export class Die extends RollTerm {
  constructor(data = {}) {
    checkKeys("Die", data, ["number", "faces", "results", "modifiers", "options"]);
    super(data);
    const { number = 1, faces = 6, results = [], modifiers = [] } = data;
    Object.assign(this, { number, faces, results, modifiers, _evaluated: results.length > 0 });
  }

  get expression() {
    return `${this.number}d${this.faces}`;
  }

  get isDeterministic() {
    return false;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? sum(this.values) : undefined;
  }

  evaluate({ minimize = false, maximize = false } = {}) {
    const face = () => {
      if (minimize || maximize) return minimize ? 1 : this.faces;
      return rigged.shift() ?? 1 + Math.floor(Math.random() * this.faces);
    };
    while (this.results.length < this.number) this.results.push({ result: face(), active: true });
    this._evaluated = true;
    return this;
  }
}

export class NumericTerm extends RollTerm {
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

export function termFromData({ class: name, evaluated, ...data }) {
  return Object.assign(new { Die, NumericTerm, OperatorTerm }[name](data), { _evaluated: evaluated });
}
