/** The form of each kind of action, made from the fields, dice and places that the rule set declares. */

import { hasAdapter, system } from "../base/adapter.mjs";
import { t, word } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { placesOn } from "../bridge/views.mjs";
import { everyoneIn } from "./creature-options.mjs";
import { choice, die, flag, inSections, number, text } from "./fields.mjs";
import { isSetup } from "./setup-forms.mjs";

/**
 * @typedef {import("./fields.mjs").Field} Field
 * @typedef {import("./fields.mjs").Section} Section
 * @typedef {Pick<Protocol.Row, "type" | "command" | "dice"> & {result?: Protocol.Row["result"]}} Action
 *   Without a result, it is not recorded yet.
 */

/** The dice after these are seldom needed, and start folded away. */
const FIRST_DICE = 3;

/**
 * @param {string} type
 * @returns {Protocol.Field[] | undefined}
 */
export function declaredFields(type) {
  return (ledger.rules?.forms ?? system().forms)?.[type];
}

/** @param {{type: string}} action */
export function hasForm({ type }) {
  return Boolean(declaredFields(type));
}

/** @param {Protocol.Row} row */
export function isEditable(row) {
  return row.stands && (hasForm(row) || isSetup(row));
}

/**
 * The form that records an action, or amends a recorded one.
 * @param {Action} action
 * @param {{involved?: Actor[], linked?: Protocol.Row[], roster?: Record<string, string>}} more Creatures
 *   that must be on offer, the hit-point entries that go with the action, and everyone who has a history.
 * @returns {Section[]}
 */
export function actionForm(action, { involved = [], linked = [], roster = {} }) {
  const declared = declaredFields(action.type) ?? [];
  const parties = declared.filter(({ kind }) => kind === "combatant");
  const rest = declared
    .filter((field) => !parties.includes(field))
    .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false));
  const [main, ...folded] = inSections(rest, (field) => inputsFor(field, action, linked));
  const mayBeApplied = action.type === "hit" && hasAdapter() && rest.some((field) => field.linked);
  if (mayBeApplied && !linked.length) main.hint = t("Form.DamageHint");
  if (action.type === "adjust" && "hp" in action.command)
    main.fields.unshift(hitPoints("hp", action.command.hp));
  return [
    { fields: parties.reverse().map((field) => party(field, everyoneIn(roster, involved))) },
    main,
    ...folded,
    ...dice(action.type, action.dice),
    { fields: [flag("secret")] },
  ];
}

/**
 * @param {Protocol.Field} field
 * @param {import("./fields.mjs").Option[]} creatures
 */
function party({ name = "", label, required }, creatures) {
  const placeholder = required ? undefined : t("Form.Nobody");
  return choice(name, creatures, { label, required, placeholder, gone: t("Form.Gone") });
}

/**
 * @param {Protocol.Field} field
 * @param {Action} action
 * @param {Protocol.Row[]} linked
 * @returns {Field[]}
 */
function inputsFor(field, action, linked) {
  const { name = "", label, kind, among, blank, min, max } = field;
  // An adjustment has one amount, which stays of its kind.
  const isAmount = action.type === "adjust" && kind === "number";
  if (isAmount && !(name in action.command)) return [];
  const required = field.required || isAmount;
  const common = { label, required, placeholder: blank, wide: true };
  if (kind === "flag") return [{ ...flag(name), label: label ?? "" }];
  if (among === "places") return [choice(name, places(action), common)];
  if (among === "penalties") return pick(field, action);
  if (kind === "word") return [choice(name, field.choices ?? [], common)];
  if (kind === "text") return [text(name, common)];
  const [step, autofocus] = [kind === "fraction" ? "any" : undefined, required && !action.result];
  const input = number(name, { ...common, min: min ?? undefined, max: max ?? undefined, step, autofocus });
  return field.linked ? amounts(input, action, linked) : [input];
}

/**
 * What the game system applied is an entry of its own, and the GM still thinks of it as the action's
 * damage or healing. So its field takes the place of the action's own, empty one.
 * @param {Field} input
 * @param {Action} row
 * @param {Protocol.Row[]} linked
 */
function amounts(input, { command }, linked) {
  const own = command[input.name] || !linked.length ? [input] : [];
  const applied = linked.map(({ number, command }) => {
    const field = hitPoints(`linked.${number}`, command.hp);
    return own.length + linked.length > 1 ? { ...field, label: `${field.label} #${number}` } : field;
  });
  return [...own, ...applied];
}

/**
 * The ledger keeps damage as a negative number. Nobody at a table says it that way.
 * @param {string} name
 * @param {number} amount
 */
function hitPoints(name, amount) {
  const [label, sign] = amount > 0 ? [word("healing"), 1] : [word("damage"), -1];
  /** @param {string} text */
  const parse = (text) => sign * Number(text);
  return number(name, { label, value: Math.abs(amount), parse, min: 0, required: true, wide: true });
}

/** @param {Action} action */
function places({ command }) {
  return placesOn(ledger.combatants[command.target]?.figure).map(({ name, area, aim_penalty: penalty }) => ({
    value: name,
    label: penalty ? `${word(name)} (${penalty})` : word(name),
    group: area ? word(area) : undefined,
  }));
}

/**
 * The penalties of the place where the hit landed come first. The rest serve if its die changes too.
 * @param {Protocol.Field} field
 * @param {Action} row
 */
function pick({ name = "", label, blank, choices = [] }, { type, command, result }) {
  // Nobody can pick before the hit has landed.
  if (type === "hit" && !result && !command[name]) return [];
  const place = ledger.rules?.places.find((each) => each.name === result?.location);
  const near = place?.penalties ?? [];
  const options = [...new Set([...near, ...choices])].map((value) => ({
    value,
    label: word(value),
    group: place && (near.includes(value) ? word(place.name) : t("Form.OtherPlaces")),
  }));
  const made = result?.penalty
    ? t("Form.Picked", { penalty: word(String(result.penalty)) })
    : t("Form.NoPick");
  return [choice(name, options, { label, placeholder: blank || made })];
}

/**
 * @param {string} type
 * @param {Protocol.Row["dice"]} rolls
 * @returns {Section[]}
 */
function dice(type, rolls) {
  if (!ledger.rules) return [];
  const { dice: shapes, rolls: needs } = ledger.rules;
  const rolled = new Map(rolls.map((roll) => [roll.name, roll]));
  /** @param {string} name */
  const field = (name) => {
    const roll = rolled.get(name);
    return die(name, shapes[name], roll && !roll.given ? t("Form.Rolled", { total: roll.total }) : undefined);
  };
  const names = needs?.[type] ?? [];
  const first = names.filter((name, index) => index < FIRST_DICE || rolled.has(name));
  return [
    {
      title: t("Form.Dice"),
      hint: t(rolls.length ? "Form.DiceStay" : "Form.DiceHint"),
      fields: first.map(field),
    },
    {
      title: t("Form.MoreDice"),
      folded: true,
      fields: names.filter((name) => !first.includes(name)).map(field),
    },
  ];
}
