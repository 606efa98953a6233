/** The fields of each kind of action. Dice, places, picks and damage types come from the `rules` query. */

import { t } from "../common.mjs";
import { ledger } from "../link/ledger.mjs";
import { system } from "../systems/index.mjs";
import { cast } from "./cast.mjs";
import { choice, die, flag, number } from "./fields.mjs";
import { word } from "./words.mjs";

/**
 * @typedef {import("./fields.mjs").Field} Field
 * @typedef {import("./fields.mjs").Section} Section
 */

const EDITABLE = ["hit", "miss", "surge", "adjust", "treat", "turn", "check", "wait"];
const AMOUNTS = ["hp", "shift", "set", "temp_hp", "set_temp_hp"];

/** The dice after these are seldom needed, and start folded away. */
const FIRST_DICE = 3;

/** @param {Protocol.Row} row */
export function isEditable({ type, stands }) {
  return stands && EDITABLE.includes(type);
}

/**
 * The form for a new hit.
 * @param {Actor[]} involved
 * @returns {Section[]}
 */
export function hitForm(involved) {
  return [{ fields: parties("hit", involved) }, ...blow(), ...dice("hit", []), { fields: [flag("secret")] }];
}

/**
 * The form that amends a recorded action.
 * @param {Protocol.Row} row
 * @returns {Section[]}
 */
export function editForm(row) {
  return [
    { fields: parties(row.type, []) },
    ...(row.type === "hit" ? blow(row) : [{ fields: particulars(row) }]),
    ...dice(row.type, row.dice),
    { fields: [flag("secret")] },
  ];
}

/**
 * @param {string} type
 * @param {Actor[]} involved
 */
function parties(type, involved) {
  if (type === "wait") return [];
  const [everyone, gone] = [cast(involved), t("Form.Gone")];
  const attacker = choice("attacker", everyone, { placeholder: t("Form.Nobody"), gone });
  return [
    ...(["hit", "miss"].includes(type) ? [attacker] : []),
    choice("target", everyone, { required: true, gone }),
  ];
}

/**
 * @param {Protocol.Row} [row]
 * @returns {Section[]}
 */
function blow(row) {
  const aim = choice("aim", places(), { placeholder: t("Form.Unaimed") });
  if (system().ruleset === "dnd4e") {
    const fields = [aim, row ? pick(row) : [], number("damage", { min: 0, wide: true }), flag("critical")];
    return [{ fields: fields.flat(), hint: game.system.id === "dnd4e" ? t("Form.DamageHint") : undefined }];
  }
  const damage = number("damage", { label: t("Form.BasicDamage"), min: 0, required: true, autofocus: !row });
  const damageType = choice("damage_type", ledger.rules?.damage_types ?? [], { required: true });
  const armour = [
    number("dr", { min: 0, placeholder: t("Form.TargetsDr"), wide: true }),
    number("armor_divisor", { min: 0, step: "any", wide: true }),
    ...["ignores_dr", "missile", "severs"].map(flag),
  ];
  return [
    { fields: [{ ...damage, wide: true }, damageType, aim] },
    { title: t("Form.Armour"), folded: true, fields: armour },
  ];
}

/**
 * @param {Protocol.Row} row
 * @returns {Field[]}
 */
function particulars(row) {
  const location = choice("location", places(), { required: row.type === "check" });
  const condition = choice("condition", ledger.rules?.conditions ?? [], {
    placeholder: t("Form.Everything"),
  });
  switch (row.type) {
    case "surge":
      return [pick(row), number("healing", { min: 0, wide: true }), flag("lost")];
    case "adjust":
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
      return [number("seconds", { min: 1, required: true, wide: true })];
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
 * @param {Protocol.Row} row
 */
function pick({ result }) {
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
