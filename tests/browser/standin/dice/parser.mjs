/** Turns a formula into terms: dice, numbers, operators, brackets and functions, each with a `[flavor]`. */
import { FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm } from "./terms.mjs";

const OPENING = /^([a-z]*)\(/i;
const FACES = /^d(\d+)((?:[a-z]+[<>=]*\d*)*)/i;
const NUMBER = /^\d*\.?\d+/;
const OPERATOR = /^[-+*/]/;
const FLAVOR = /^\[([^\]]*)\]/;

/** The parts between the commas of a bracket that has just opened, and what follows its end. */
function bracketed(text) {
  const parts = [""];
  let depth = 0;
  for (const [index, character] of [...text].entries()) {
    depth += "([".includes(character) - ")]".includes(character);
    if (depth < 0) return [parts.map((part) => part.trim()), text.slice(index + 1)];
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  throw new Error(`Unable to parse "(${text}"`);
}

export function parseFormula(formula) {
  const terms = [];
  let rest = formula.trim();
  const take = (pattern) => {
    const match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match;
  };
  const operand = () => {
    const [, fn] = take(OPENING) ?? [];
    if (fn === undefined) return NUMBER.test(rest) && new NumericTerm({ number: Number(take(NUMBER)[0]) });
    let parts;
    [parts, rest] = bracketed(rest);
    return fn ? new FunctionTerm({ fn, terms: parts }) : new ParentheticalTerm({ term: parts[0] });
  };
  const dice = (count) => {
    if (/^d\(/.test(rest)) rest = rest.replace(/^d\(([^)]*)\)/, (_, faces) => `d${Roll.safeEval(faces)}`);
    const [, faces, modifier] = take(FACES) ?? [];
    if (!faces) return count;
    const number = count ? Roll.safeEval(count.expression) : 1;
    return new CONFIG.Dice.terms.d({ number, faces: Number(faces), modifiers: modifier ? [modifier] : [] });
  };

  while (rest) {
    const term = OPERATOR.test(rest) ? new OperatorTerm({ operator: take(OPERATOR)[0] }) : dice(operand());
    if (!term) throw new Error(`Unable to parse "${formula}"`);
    rest = rest.trim();
    const [, flavor] = take(FLAVOR) ?? [];
    if (flavor) term.options.flavor = flavor;
    terms.push(term);
    rest = rest.trim();
  }
  return terms;
}
