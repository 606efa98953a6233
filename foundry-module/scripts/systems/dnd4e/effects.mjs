import { changesOf, isV13 } from "../../base/compat.mjs";
import { flagsOf } from "../../base/flags.mjs";
import { t } from "../../base/text.mjs";
import { FIELDS, POWER_KEYS } from "./fields.mjs";

/**
 * One effect for all of a creature's wounds. It has no status and no duration, so it puts no icon
 * beside the figure and no rest ends it.
 * @type {WoundLedger.Adapter["effects"]}
 */
export function effects({ modifiers = {} }) {
  const { melee_attack: melee = 0, other_attack: attack = 0, damage = 0 } = modifiers;
  /** @type {[string, number][]} */
  const amounts = [
    ...Object.entries(FIELDS).map(
      ([stat, { key }]) => /** @type {[string, number]} */ ([key, modifiers[stat]]),
    ),
    [POWER_KEYS.attack, attack],
    // The all-attacks key reaches melee attacks too, so the melee key makes up the difference.
    [POWER_KEYS.melee, melee - attack],
    [POWER_KEYS.damage, damage],
  ];
  /** @type {WoundLedger.Change[]} */
  const changes = amounts.filter(([, value]) => value).map(([key, value]) => ({ key, type: "add", value }));
  return changes.length ? [{ key: "wounds", name: t("Wounds"), changes, treat: [{}] }] : [];
}

/** On v13 the system reads an effect's timing from the data that it is created with, and fails without it. */
export function effectFlags() {
  return isV13() ? { dnd4e: { effectData: { durationType: "" } } } : {};
}

/**
 * How much of an initiative rolled now would come from our effect.
 * @param {Actor} actor
 */
export function initiativePenalty(actor) {
  const ours = actor.effects.filter((effect) => Boolean(flagsOf(effect).placed) && !effect.disabled);
  return Number(ours.flatMap(changesOf).find(({ key }) => key === FIELDS.initiative.key)?.value ?? 0);
}
