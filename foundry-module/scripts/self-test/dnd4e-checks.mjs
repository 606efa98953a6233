/** What the module assumes of the dnd4e system. */

import { readPools } from "../base/adapter.mjs";
import { isV13, read } from "../base/compat.mjs";
import { ours } from "../base/flags.mjs";
import { readAttack } from "../systems/dnd4e/attacks.mjs";
import { damageBonus, saveBonus } from "../systems/dnd4e/bonuses.mjs";
import { moveDurations } from "../systems/dnd4e/durations.mjs";
import { effects } from "../systems/dnd4e/effects.mjs";
import { FIELDS, POWER_KEYS } from "../systems/dnd4e/fields.mjs";
import { pools, takeIntention } from "../systems/dnd4e/healing.mjs";
import { isOngoingReport } from "../systems/dnd4e/ongoing.mjs";
import { powerBonuses } from "../systems/dnd4e/powers.mjs";
import { stats } from "../systems/dnd4e/stats.mjs";
import { statsThatIgnore } from "../systems/dnd4e/ignored-penalties.mjs";
import { check, expect, listening, NotChecked, shiftUnder, under, withEffects } from "./check.mjs";

const PENALTY = -2;
const HP = "system.attributes.hp.value";
const SURGES = "system.details.surges.value";
const UNTIL = "flags.dnd4e.effectData.durationTurnInit";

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
  system: {
    abilities: { con: { value: 14 } },
    attributes: { hp: { value: 40, max: 40 } },
    details: { surges: { value: 6, max: 6 } },
  },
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
    const derived = ["max_hp", "surge_value", "melee_attack", "other_attack", "damage"];
    const unread = [...Object.keys(FIELDS), ...derived].filter((stat) => !(stat in found));
    expect(unread, []);
    expect([found.melee_attack, found.other_attack, found.damage], [7, 7, 3]);
  }),

  check("dnd4e.pools", ({ actor }) => expect(Object.keys(pools(actor)), ["hp", "temp_hp", "surges"])),

  ...Object.entries(FIELDS).map(([stat, { key, total }]) =>
    keyCheck(key, async ({ actor }) => {
      expect(await shiftUnder(actor, wounds(actor, { [stat]: PENALTY }), () => read(actor, total)), PENALTY);
    }),
  ),

  keyCheck(POWER_KEYS.melee, async ({ actor }) => {
    expect(await attackShifts(actor, { melee_attack: PENALTY }), [PENALTY, 0]);
  }),

  keyCheck(POWER_KEYS.attack, async ({ actor }) => {
    expect(await attackShifts(actor, { melee_attack: PENALTY, other_attack: PENALTY }), [PENALTY, PENALTY]);
  }),

  keyCheck(POWER_KEYS.damage, async ({ actor }) => {
    const bonus = () => damageBonus(actor.items.getName("melee"), null);
    expect(await shiftUnder(actor, wounds(actor, { damage: PENALTY }), bonus), PENALTY);
  }),

  check("dnd4e.damage", async ({ actor }) => {
    const gear = boon({ "power.damage.melee.feat": 1, "power.damage.global.item": 3 });
    expect((await under(actor, gear, () => powerBonuses(actor))).damage, 7);
  }),

  check("dnd4e.save", async ({ actor }) => {
    const boons = boon({
      "effect.save.global.power": 5,
      "system.details.saves.power": 2,
      "effect.save.global.untyped": "@conMod",
    });
    const both = async () => [await saveBonus(actor), await rolledSaveBonus(actor)];
    const [worked, rolled] = await under(actor, boons, both);
    expect(worked, rolled);
  }),

  check("dnd4e.unfelt", async ({ tokens: [{ actor }] }) => {
    const modifiers = { speed: PENALTY, reflex: PENALTY };
    await actor.update(/** @type {{}} */ ({ "system.movement.walk.formula": "6" }), ours());
    expect(await under(actor, wounds(actor, modifiers), () => statsThatIgnore(actor, modifiers)), ["speed"]);
  }),

  check("dnd4e.stored", async ({ actor }) => {
    const stored = () => Object.values(FIELDS).map(({ key }) => read(actor._source, key));
    const before = stored();
    const all = wounds(actor, Object.fromEntries(Object.keys(FIELDS).map((stat) => [stat, PENALTY])));
    for (const [method, args] of Object.entries(METHODS))
      await under(actor, all, () => read(actor, method)?.apply(actor, args));
    expect(stored(), before);
  }),

  check("dnd4e.untargeted", async ({ actor }) => {
    if (game.user.targets.size) throw new NotChecked("targets");
    const melee = /** @type {any} */ (actor.items.getName("melee"));
    const [message] = await messagesOf(() => melee.rollAttack({ event: {}, fastForward: true }));
    expect(readAttack(message)?.rolls, []);
  }),

  check("dnd4e.ongoing", async ({ actor }) => {
    const settings = /** @type {any} */ (game.settings);
    if (settings.get("dnd4e", "autoDoTs") === "none") throw new NotChecked("ongoing");
    const burning = isV13()
      ? { flags: { dnd4e: { effectData: {}, dots: [{ amount: "1", typesArray: ["fire"] }] } } }
      : { system: { dots: [{ amount: "1", types: ["fire"] }] } };
    const [report] = await withEffects(actor, [{ name: "Burning", ...burning }], () =>
      messagesOf(() => read(actor, "autoDoTsSocket").call(actor)),
    );
    expect(isOngoingReport(report.content), true);
  }),

  check("dnd4e.duration", async ({ tokens: [{ actor }] }) => {
    const effectData = { durationType: "endOfTargetTurn" };
    const combatant = /** @type {Combatant} */ ({ actor, initiative: 15 });
    const moved = await withEffects(
      actor,
      [{ name: "Boon", flags: { dnd4e: { effectData } } }],
      async ([boon]) => {
        await boon.update(/** @type {{}} */ ({ [UNTIL]: 15 }));
        await moveDurations(/** @type {Combat} */ ({ turns: [combatant] }), [{ combatant, initiative: 11 }]);
        return read(boon, UNTIL);
      },
    );
    expect(moved, 11);
  }),

  check("dnd4e.rest", async ({ actor }) => {
    await actor.update(/** @type {{}} */ ({ [HP]: 1, [SURGES]: 2 }), ours());
    /** @type {unknown[] | undefined} */
    let told;
    /** @type {(actor: Actor, changes: object) => void} */
    const note = (each, changes) => {
      const written = each === actor ? readPools(actor, changes) : {};
      if (!foundry.utils.isEmpty(written)) told ??= [takeIntention(actor), written.surges];
    };
    await listening("preUpdateActor", note, () => read(actor, "longRest").apply(actor, METHODS.longRest));
    expect(told, [{ extended_rest: true }, 6]);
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

/** @type {WoundLedger.Suite} From v14 an effect is timed by its combatant, and not by a number. */
export const dnd4e = {
  source,
  get checks() {
    return checks.filter(({ name }) => isV13() || name !== "dnd4e.duration");
  },
};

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
 * An effect that is not a wound's, as a feat or a power would give.
 * @param {Record<string, string | number>} amounts By effect key.
 * @returns {WoundLedger.Placement[]}
 */
function boon(amounts) {
  const changes = Object.entries(amounts).map(([key, value]) => ({
    key,
    type: /** @type {const} */ ("add"),
    value,
  }));
  return [{ key: "boon", name: "Boon", changes, treat: [] }];
}

/**
 * The messages that some work would post. None is posted, since they are the scratch actor's.
 * @param {() => Promise<unknown>} work
 */
async function messagesOf(work) {
  /** @type {ChatMessage[]} */
  const messages = [];
  await listening("woundLedger.scratchMessage", (message) => void messages.push(message), work);
  return messages;
}

/**
 * The system's own roll, made without its dialog.
 * @param {Actor} actor
 */
async function rolledSaveBonus(actor) {
  const args = isV13() ? [null, { dc: 10 }] : [null, null, { dc: 10 }];
  const [{ rolls }] = await messagesOf(() => read(actor, "rollSave").apply(actor, args));
  return Number(rolls[0].total) - Number(rolls[0].dice[0].total);
}

/**
 * The module learns what an update means from the call that is under way when it is made.
 * @param {any} actor
 * @param {string} method
 * @param {unknown[]} args
 */
async function expectWriteDuring(actor, method, args) {
  expect(typeof read(actor, method), "function");
  await actor.update({ [HP]: 1, [SURGES]: 2 }, ours());
  let wroteHitPoints = false;
  /** @type {(actor: Actor, changes: object) => void} */
  const note = (each, changes) => void (wroteHitPoints ||= each === actor && read(changes, HP) !== undefined);
  await listening("preUpdateActor", note, () => actor[method](...args));
  expect(wroteHitPoints, true);
}
