/** The fields of each kind of action. Dice, places, picks and damage types come from the `rules` query. */

import { system } from "../base/adapter.mjs";
import { t, word } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { creatureOptions } from "./creature-options.mjs";
import { choice, die, flag, number } from "./fields.mjs";

/**
 * @typedef {import("./fields.mjs").Field} Field
 * @typedef {import("./fields.mjs").Section} Section
 * @typedef {Pick<Protocol.Row, "type" | "command" | "dice"> & {result?: Protocol.Row["result"]}} Action
 *   Without a result, it is not recorded yet.
 */

const EDITABLE = ["hit", "miss", "surge", "adjust", "treat", "rest", "turn", "check", "wait"];
const AMOUNTS = ["shift", "set", "temp_hp", "set_temp_hp"];

/** The dice after these are seldom needed, and start folded away. */
const FIRST_DICE = 3;

/** @param {{type: string}} action */
export function hasForm({ type }) {
  return EDITABLE.includes(type);
}

/** @param {Protocol.Row} row */
export function isEditable(row) {
  return row.stands && hasForm(row);
}

/**
 * The form for an action that is not recorded yet.
 * @param {WoundLedger.Command} command
 * @param {Actor[]} involved
 */
export function newActionForm(command, involved) {
  return actionForm({ type: command.type, command, dice: [] }, involved, []);
}

/**
 * The form that amends a recorded action.
 * @param {Protocol.Row} row
 * @param {Protocol.Row[]} linked The hit-point entries that go with it.
 */
export function editForm(row, linked) {
  return actionForm(row, [], linked);
}

/**
 * @param {Action} action
 * @param {Actor[]} involved
 * @param {Protocol.Row[]} linked
 * @returns {Section[]}
 */
function actionForm(action, involved, linked) {
  return [
    { fields: parties(action.type, involved) },
    ...(action.type === "hit" ? blow(action, linked) : [{ fields: particulars(action, linked) }]),
    ...dice(action.type, action.dice),
    { fields: [flag("secret")] },
  ];
}

/**
 * @param {string} type
 * @param {Actor[]} involved
 */
function parties(type, involved) {
  if (type === "wait") return [];
  const [everyone, gone] = [creatureOptions(involved), t("Form.Gone")];
  const attacker = choice("attacker", everyone, { placeholder: t("Form.Nobody"), gone });
  return [
    ...(["hit", "miss"].includes(type) ? [attacker] : []),
    choice("target", everyone, { required: true, gone }),
  ];
}

/**
 * @param {Action} row
 * @param {Protocol.Row[]} linked
 * @returns {Section[]}
 */
function blow(row, linked) {
  const aim = choice("aim", places(), { placeholder: t("Form.Unaimed") });
  if (system().ruleset === "dnd4e") {
    const picks = row.result || row.command.penalty ? [pick(row)] : [];
    const fields = [aim, ...picks, ...amounts("damage", row, linked), flag("critical")];
    const isHinted = game.system.id === "dnd4e" && !linked.length;
    return [{ fields, hint: isHinted ? t("Form.DamageHint") : undefined }];
  }
  const autofocus = !row.result;
  const damage = number("damage", { label: t("Form.BasicDamage"), min: 0, required: true, autofocus });
  const damageType = choice("damage_type", ledger.rules?.damage_types ?? [], { required: true });
  const armour = [
    number("dr", { min: 0, placeholder: t("Form.TargetsDr"), wide: true }),
    number("armor_divisor", { min: 0.001, step: "any", wide: true }),
    ...["ignores_dr", "missile", "severs"].map(flag),
  ];
  return [
    { fields: [{ ...damage, wide: true }, damageType, aim] },
    { title: t("Form.Armour"), folded: true, fields: armour },
  ];
}

/**
 * What the game system applied is an entry of its own, and the GM still thinks of it as the hit's
 * damage or the surge's healing. So its field takes the place of the action's own, empty one.
 * @param {"damage" | "healing"} name
 * @param {Action} row
 * @param {Protocol.Row[]} linked
 */
function amounts(name, { command }, linked) {
  const own = command[name] || !linked.length ? [number(name, { min: 0, wide: true })] : [];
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

/**
 * @param {Action} row
 * @param {Protocol.Row[]} linked
 * @returns {Field[]}
 */
function particulars(row, linked) {
  const location = choice("location", places(), { required: row.type === "check" });
  const condition = choice("condition", ledger.rules?.conditions ?? [], {
    placeholder: t("Form.Everything"),
  });
  switch (row.type) {
    case "surge":
      return [pick(row), ...amounts("healing", row, linked), flag("lost")];
    case "adjust":
      if ("hp" in row.command) return [hitPoints("hp", row.command.hp)];
      return AMOUNTS.filter((name) => name in row.command).map((name) =>
        number(name, { label: t(`Form.Amount.${name}`), required: true, wide: true }),
      );
    case "treat":
      return system().ruleset === "dnd4e"
        ? [{ ...pick(row), placeholder: t("Form.Everything") }]
        : [condition, location];
    case "turn":
      return system().ruleset === "dnd4e" ? [] : [flag("moved")];
    case "check":
      return [location];
    case "wait":
      return [number("seconds", { min: 1, max: undefined, required: true, wide: true })];
  }
  return [];
}

function places() {
  return (ledger.rules?.places ?? []).map(({ name, area, aim_penalty: penalty }) => ({
    value: name,
    label: penalty ? `${word(name)} (${penalty})` : word(name),
    group: area ? word(area) : undefined,
  }));
}

/**
 * The penalties of the place where the hit landed come first. The rest serve if its die changes too.
 * @param {Action} row
 */
function pick({ result = {} }) {
  const place = ledger.rules?.places.find(({ name }) => name === result.location);
  const near = place?.penalties ?? [];
  const options = [...new Set([...near, ...(ledger.rules?.penalties ?? [])])].map((value) => ({
    value,
    label: word(value),
    group: place && (near.includes(value) ? word(place.name) : t("Form.OtherPlaces")),
  }));
  const made = result.penalty
    ? t("Form.Picked", { penalty: word(String(result.penalty)) })
    : t("Form.NoPick");
  return choice("penalty", options, { placeholder: made });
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
