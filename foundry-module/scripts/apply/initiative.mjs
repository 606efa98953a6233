/**
 * Initiative already rolled moves with each change of its modifier. A combatant's flag says how much
 * of the modifier its number holds, and is written together with the number.
 */

import { system } from "../base/adapter.mjs";
import { flagsOf, ID } from "../base/flags.mjs";
import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { isInSuspense } from "../bridge/suspense.mjs";

/** On whichever client rolls or types an initiative: that number holds the penalty of the moment. */
export function noteRolledInitiative() {
  Hooks.on("preUpdateCombatant", (combatant, changes, options) => {
    if (changes.initiative == null || changes.initiative === combatant.initiative || "woundLedger" in options)
      return;
    foundry.utils.mergeObject(changes, flag({ holds: penaltyOnRolls(combatant), heldIn: null }));
  });
  Hooks.on("preCreateCombatant", (combatant) => {
    if (combatant.initiative != null) combatant.updateSource(flag({ holds: penaltyOnRolls(combatant) }));
  });
}

/**
 * Whether a round has just begun, with moves held over from another.
 * @param {Combat} combat
 */
export function hasMovesDue({ combatants, round, turn }) {
  return turn === 0 && combatants.some((combatant) => (flagsOf(combatant).heldIn ?? round) !== round);
}

/**
 * @param {Combat} combat
 * @param {{atOnce?: boolean}} [options] Hold no move back, since the tracker is about to leave this round.
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileInitiative(combat, { atOnce = false } = {}) {
  const reopens = !atOnce && hasMovesDue(combat);
  const order = new Map(combat.turns.map((combatant) => [combatant, combatant.initiative ?? -Infinity]));
  const updates = [];
  const moved = [];
  for (const combatant of combat.turns) {
    const { holds = 0, heldIn = null } = flagsOf(combatant);
    const state = ledger.combatants[combatant.actor?.uuid ?? ""];
    const moves = state && "modifiers" in state && combatant.initiative != null;
    const modifier =
      moves && !isInSuspense(combatant.actor?.uuid ?? "") ? (state.modifiers.initiative ?? 0) : holds;
    // The decimals break ties, and must not pick up rounding noise.
    const initiative = Number(((combatant.initiative ?? 0) + modifier - holds).toFixed(6));

    if (modifier === holds) {
      if (heldIn !== null) updates.push({ _id: combatant.id, ...flag({ heldIn: null }) });
    } else if (reopens || atOnce || isFair(combat, order, combatant, initiative)) {
      updates.push({ _id: combatant.id, initiative, ...flag({ holds: modifier, heldIn: null }) });
      order.set(combatant, initiative);
      moved.push({ combatant, initiative });
    } else if (heldIn === null) {
      updates.push({ _id: combatant.id, ...flag({ heldIn: combat.round }) });
    }
  }
  if (!updates.length) return false;
  // This comes first because it can be repeated: after a crash, the moves are still due.
  await system().followInitiative?.(combat, moved);
  // Foundry would let the turn follow its combatant down the order, past those who have yet to act.
  const options = reopens ? { woundLedger: "reopens", combatTurn: 0 } : { woundLedger: true };
  const [leader] = combat.turns;
  await combat.updateEmbeddedDocuments("Combatant", updates, /** @type {{}} */ (options));
  if (reopens && combat.turn !== 0) await combat.update({ turn: 0 });
  if (reopens && combat.turns[0] !== leader) {
    const names = { old: leader.name ?? "", now: combat.turns[0].name ?? "" };
    notify("info", t("NewLeader", names));
  }
  return true;
}

/**
 * Whether a move leaves all who have acted above the one who is acting, and all the rest below.
 * Any other would repeat a turn or skip one, and is held until the next round.
 * @param {Combat} combat
 * @param {Map<Combatant, number>} order
 * @param {Combatant} mover
 * @param {number} initiative
 */
function isFair({ started, turns, combatant: acting }, order, mover, initiative) {
  if (!started || !acting) return true;
  const rivals = mover === acting ? turns.filter((other) => other !== acting) : [acting];
  return rivals.every((rival) => {
    const theirs = order.get(rival) ?? -Infinity;
    return turns.indexOf(mover) < turns.indexOf(rival) ? initiative > theirs : initiative < theirs;
  });
}

/** @param {Combatant} combatant */
function penaltyOnRolls({ actor }) {
  return (actor && system().initiativePenalty?.(actor)) ?? 0;
}

/** @param {Pick<WoundLedger.Flags, "holds" | "heldIn">} fields */
function flag(fields) {
  return { flags: { [ID]: fields } };
}
