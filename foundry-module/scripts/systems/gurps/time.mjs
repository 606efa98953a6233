/** The passing of time: the game clock, and what a creature did with its turn. */

import { attempt, record } from "../../capture/record.mjs";
import { flaggedActors } from "../../creatures.mjs";
import { lastSeen } from "../../link/seen.mjs";
import { conditionsIn } from "./effects.mjs";

/** Some modules tick the clock in real time. Such ticks would flood the history for nothing. */
const LONGEST_TICK_SECONDS = 59;

/** @type {Set<string>} The turns, as "combatant round", in which a token moved. */
const moves = new Set();

export function watchClock() {
  Hooks.on("updateWorldTime", (now, elapsed) => {
    const seconds = Math.round(elapsed);
    if (!game.user.isActiveGM || !lastSeen() || !isWorthRecording(seconds)) return;
    // Setting the clock back, and forward again to the same time, records nothing new.
    attempt(record({ type: "wait", id: `wait.${now - elapsed}.${now}`, seconds }));
  });
}

export function watchMoves() {
  Hooks.on("updateToken", (token, changes) => {
    const { combatant, round } = game.combat ?? {};
    if (combatant?.token === token && ("x" in changes || "y" in changes))
      moves.add(`${combatant.uuid} ${round}`);
  });
}

/**
 * A turn is recorded as it starts, so it tells of the move in the turn before.
 * @param {Combatant} combatant
 */
export function turnFields({ uuid, combat }) {
  return combat && moves.has(`${uuid} ${combat.round - 1}`) ? { moved: true } : {};
}

/** @param {number} seconds */
function isWorthRecording(seconds) {
  // A round moves the clock too, and the ledger has counted that time in its turns.
  const counted = game.combats.some((combat) => combat.started) ? CONFIG.time.roundTime : 0;
  return seconds > counted && (seconds > LONGEST_TICK_SECONDS || flaggedActors().some(isImmobilized));
}

/** @param {Actor} actor */
function isImmobilized(actor) {
  return conditionsIn(actor.effects).some(({ condition }) => condition === "immobilized");
}
