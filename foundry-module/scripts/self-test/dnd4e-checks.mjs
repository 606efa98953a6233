/** What the module assumes of the dnd4e system. */

import { isV13 } from "../compat.mjs";
import { readAttack } from "../systems/dnd4e/attacks.mjs";
import { effects } from "../systems/dnd4e/effects.mjs";
import { FIELDS, POWER_KEYS } from "../systems/dnd4e/fields.mjs";
import { pools } from "../systems/dnd4e/healing.mjs";
import { stats } from "../systems/dnd4e/stats.mjs";
import { at, check, expect, listening, NotChecked, ours, shiftUnder, under } from "./check.mjs";

const PENALTY = -2;
const HP = "system.attributes.hp.value";
const SURGES = "system.details.surges.value";

/**
 * @param {string} name
 * @param {object} reach
 */
const power = (name, reach) => ({
  name,
  type: "power",
  system: {
    ...reach,
    weaponUse: "none",
    attack: { isAttack: true, formula: "7" },
    hit: { isDamage: true, formula: "1d8 + 3" },
  },
});

const source = {
  type: "Player Character",
  system: { attributes: { hp: { value: 40, max: 40 } }, details: { surges: { value: 6, max: 6 } } },
  items: [
    power("melee", { weaponType: "none", rangeType: "melee" }),
    power("ranged", { weaponType: "none", rangeType: "range" }),
  ],
};

/** Each method, with arguments under which it must write to the sheet before it returns. */
const METHODS = {
  applyDamage: [3],
  secondWind: [null, { bonus: "0" }],
  shortRest: [null, { surge: 1, bonus: "" }],
  longRest: [null, { envi: "true" }],
};

const checks = [
  check("dnd4e.stats", async ({ actor }) => {
    const found = await stats(actor);
    const wanted = [
      ...Object.keys(FIELDS),
      "max_hp",
      "surge_value",
      "melee_attack",
      "other_attack",
      "damage",
    ];
    const unread = wanted.filter((stat) => !(stat in found));
    expect(unread, []);
    expect([found.melee_attack, found.other_attack, found.damage], [7, 7, 3]);
  }),

  check("dnd4e.pools", ({ actor }) => expect(Object.keys(pools(actor)), ["hp", "temp_hp", "surges"])),

  ...Object.entries(FIELDS).map(([stat, { key, total }]) =>
    keyCheck(key, async ({ actor }) => {
      expect(await shiftUnder(actor, wounds(actor, { [stat]: PENALTY }), () => at(actor, total)), PENALTY);
    }),
  ),

  keyCheck(POWER_KEYS.melee, async ({ actor }) => {
    expect(await attackShifts(actor, { melee_attack: PENALTY }), [PENALTY, 0]);
  }),

  keyCheck(POWER_KEYS.attack, async ({ actor }) => {
    expect(await attackShifts(actor, { melee_attack: PENALTY, other_attack: PENALTY }), [PENALTY, PENALTY]);
  }),

  keyCheck(POWER_KEYS.damage, async ({ actor }) => {
    expect(await shiftUnder(actor, wounds(actor, { damage: PENALTY }), () => damageBonus(actor)), PENALTY);
  }),

  check("dnd4e.normal", async ({ actor }) => {
    const wounded = wounds(actor, { speed: PENALTY, melee_attack: PENALTY });
    expect(await under(actor, wounded, () => stats(actor)), await stats(actor));
  }),

  ...Object.entries(METHODS).map(([method, args]) =>
    check("dnd4e.method", ({ actor }) => expectWriteDuring(actor, method, args), { method }),
  ),

  check("dnd4e.attack", () => {
    const message = game.messages.contents.findLast((each) => readAttack(each)?.rolls.length);
    if (!message) throw new NotChecked("attack");
    const { attacker, rolls } = /** @type {WoundLedger.Attack} */ (readAttack(message));
    expect([Boolean(attacker), rolls.every(({ hits }) => hits !== null)], [true, true]);
  }),
];

/** @type {WoundLedger.Suite} */
export const dnd4e = { source, checks };

/**
 * @param {string} key
 * @param {WoundLedger.Check["run"]} run
 */
function keyCheck(key, run) {
  return check("key", run, { key });
}

/**
 * @param {Actor} actor
 * @param {Record<string, number>} modifiers
 */
function wounds(actor, modifiers) {
  return effects({ modifiers }, actor);
}

/**
 * How far wounds move the attack bonus of the melee power, and of the ranged one.
 * @param {Actor} actor
 * @param {Record<string, number>} modifiers
 */
async function attackShifts(actor, modifiers) {
  const shifts = [];
  for (const name of ["melee", "ranged"]) {
    const bonus = () => /** @type {any} */ (actor.items.getName(name)).getAttackBonus();
    shifts.push(await shiftUnder(actor, wounds(actor, modifiers), bonus));
  }
  return shifts;
}

/**
 * What effects add to damage, asked of the helper that the system's own damage roll asks.
 * @param {Actor} actor
 */
async function damageBonus(actor) {
  const melee = /** @type {any} */ (actor.items.getName("melee"));
  const data = melee.getRollData();
  /** @type {any[]} */
  const parts = [];
  if (isV13()) await at(game, "helper").applyEffects([parts], data, actor, melee, null, "damage");
  else {
    const options = { bonuses: { untyped: parts } };
    await at(globalThis, "dnd4e.utils").applyEffects(
      data,
      actor,
      data.item,
      null,
      "damage",
      [],
      null,
      options,
    );
  }
  return parts.reduce((sum, part) => sum + Number(isV13() ? data[part.slice(1)] : part), 0);
}

/**
 * The module learns what an update means from the call that is under way when it is made.
 * @param {any} actor
 * @param {string} method
 * @param {unknown[]} args
 */
async function expectWriteDuring(actor, method, args) {
  expect(typeof at(actor, method), "function");
  await actor.update({ [HP]: 1, [SURGES]: 2 }, ours());
  let wroteHitPoints = false;
  /** @type {(actor: Actor, changes: object) => void} */
  const note = (each, changes) => void (wroteHitPoints ||= each === actor && at(changes, HP) !== undefined);
  await listening("preUpdateActor", note, () => actor[method](...args));
  expect(wroteHitPoints, true);
}
