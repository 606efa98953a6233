/** What the module assumes of the gurps system. */
/* global GURPS */

import { read } from "../base/compat.mjs";
import { ours } from "../base/flags.mjs";
import { aimAmong, currentAim, hasBucket, setAim } from "../systems/gurps/aim.mjs";
import { damageIn, isAttack } from "../systems/gurps/aimed-attacks.mjs";
import { effects, isStatus, STATUSES, taggedModifiers } from "../systems/gurps/effects.mjs";
import { lexicon } from "../systems/gurps/lexicon.mjs";
import { systemSetting } from "../systems/gurps/settings.mjs";
import { HIT_POINTS, stats } from "../systems/gurps/sheet.mjs";
import { check, expect, NotChecked, under } from "./check.mjs";

const MODIFIERS = "system.conditions.self.modifiers";

const source = {
  type: "character",
  system: {
    attributes: { HT: { import: 12 } },
    HP: { value: 14, max: 14 },
    basicmove: { value: "6" },
    move: { "00000": { mode: "GURPS.moveModeGround", basic: 6, default: true } },
    encumbrance: { "00000": { level: 0, move: 6, current: true } },
    hitlocations: { "00000": { where: "Torso", import: "4", dr: "4", split: { cr: 2 } } },
    ads: { "00000": { name: "High Pain Threshold" } },
  },
};

const checks = [
  check("gurps.stats", async ({ actor }) => {
    const found = await stats(actor);
    expect([found.ht, found.max_hp, read(found, "sheet.traits.0.name")], [12, 14, "High Pain Threshold"]);
  }),

  check("gurps.armour", async ({ actor }) => {
    const { name, dr, against } = read(await stats(actor), "sheet.rows.0");
    expect([name, dr, against], ["Torso", "4", { cr: 2 }]);
  }),

  check("gurps.hitPoints", async ({ actor }) => {
    await actor.update(/** @type {{}} */ ({ [HIT_POINTS]: 13 }), ours());
    expect(read(actor, HIT_POINTS), 13);
  }),

  check("gurps.drop", ({ actor }) => {
    expect(
      [typeof read(actor, "handleDamageDrop"), typeof systemSetting("only-gms-open-add")],
      ["function", "boolean"],
    );
  }),

  check("gurps.statuses", () => {
    const unknown = STATUSES.filter((status) => !isStatus(status));
    expect(unknown, []);
  }),

  check("gurps.stun", async ({ actor }) => {
    const felt = () => [actor.statuses.has("stun"), read(actor, MODIFIERS).length > 0];
    expect(await under(actor, suffering(actor, "stunned"), felt), [true, true]);
  }),

  check("gurps.move", async ({ actor }) => {
    const move = () => read(actor, "system.currentmove");
    expect([move(), await under(actor, suffering(actor, "crippled", { max_move: 2 }), move)], [6, 2]);
  }),

  check("gurps.storedMove", async ({ actor }) => {
    const crippled = suffering(actor, "crippled", { max_move: 2 });
    await under(actor, crippled, () => read(actor, "setMoveDefault").call(actor, "00000"));
    expect([read(actor._source, "system.move.00000.basic"), read(actor, "system.currentmove")], [6, 6]);
  }),

  check("gurps.divisor", () => expect(typeof systemSetting("combat-apply-divisor"), "boolean")),

  check("gurps.systemAim", () => {
    requireTables();
    const desc = ["modifierToHit", "hitLocationNeck"]
      .map((key) => game.i18n.localize(`GURPS.${key}`))
      .join(" ");
    expect(aimAmong([{ desc }]), "neck");
  }),

  check("gurps.skills", async ({ actor }) => {
    const rib = suffering(actor, "broken_rib", { physical_skills: -2 });
    const modifiers = await under(actor, rib, () => read(actor, MODIFIERS).map(Number.parseFloat));
    expect(modifiers, [-2]);
  }),

  check("gurps.tags", () => expect(taggedModifiers().autoAdd, true)),

  check("gurps.bucket", async ({ actor }) => {
    expect(hasBucket(), true);
    requireTables();
    const [kept, [place]] = [currentAim(), lexicon().places];
    setAim();
    const before = GURPS.ModifierBucket.currentSum();
    setAim(place);
    const found = [currentAim()?.name, GURPS.ModifierBucket.currentSum() - before];
    // The system mirrors the bucket in a flag. A write of ours lets that one land before it is undone.
    await actor.update(/** @type {{}} */ ({ "flags.world.waited": true }));
    setAim(kept);
    expect(found, [place.name, place.aim_penalty ?? 0]);
  }),

  check("gurps.lastRoll", () => {
    expect(typeof read(globalThis, "GURPS.lastTargetedRolls"), "object");
    const [roll] = Object.values(GURPS.lastTargetedRolls).filter(isAttack);
    if (!roll) throw new NotChecked("attackRoll");
    expect([Array.isArray(roll.targetmods), typeof roll.rtotal], [true, "number"]);
  }),

  check("gurps.damage", () => {
    const [blow] = game.messages.contents.flatMap(damageIn).slice(-1);
    if (!blow) throw new NotChecked("damage");
    const types = [blow.id, blow.damageType, blow.damage].map((field) => typeof field);
    expect([...types, "damageModifier" in blow], ["string", "string", "number", true]);
  }),
];

/** @type {WoundLedger.Suite} */
export const gurps = { source, checks };

function requireTables() {
  if (!lexicon().places.length) throw new NotChecked("tables");
}

/**
 * The effects of one made-up condition.
 * @param {Actor} actor
 * @param {string} kind
 * @param {object} [limits]
 */
function suffering(actor, kind, limits = {}) {
  const state = { conditions: [{ kind, location: "torso", ...limits }], limits };
  return effects(/** @type {any} */ (state), actor);
}
