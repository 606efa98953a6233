/** The passing of time: the game clock, and what a creature did with its turn. */

import { readPools, system } from "../../base/adapter.mjs";
import { membersOf } from "../../base/commands.mjs";
import { flaggedActors } from "../../base/creatures.mjs";
import { lastSeen } from "../../bridge/last-seen.mjs";
import { ledger } from "../../bridge/ledger.mjs";
import { isInSuspense } from "../../bridge/suspense.mjs";
import { viewOf } from "../../bridge/views.mjs";
import { queued } from "../../queue/queue.mjs";
import { attempt, record } from "../../queue/record.mjs";
import { conditionsIn, SHOCKS } from "./effects.mjs";

/** Some modules tick the clock in real time. Such ticks would flood the history for nothing. */
const LONGEST_TICK_SECONDS = 59;

const LAST_SECOND = "wait.end.";

/** @type {Map<string, {round: number, turn: number}>} The turns, by "combatant round", in which a token moved. */
const moves = new Map();

export function watchClock() {
  Hooks.on("updateWorldTime", (now, elapsed) => {
    if (!game.user.isActiveGM || !lastSeen() || system().ruleset !== "gurps") return;
    // Setting the clock back, and forward again to the same time, records nothing new unless that was undone.
    const wait = { type: "wait", id: `wait.${now - elapsed}.${now}`, seconds: Math.round(elapsed) };
    // A round moves the clock too, and the ledger has counted that time in its turns.
    const counted = game.combats.some((combat) => combat.started) ? CONFIG.time.roundTime : 0;
    if (wait.seconds > counted && (!isIdleTick(wait) || mayBeAwaitedUnheard()))
      attempt(record(wait, { again: true }));
  });
  // No turn comes after the last one, and its shock would wait for the next fight.
  Hooks.on("deleteCombat", ({ id, started }) => {
    if (game.user.isActiveGM && started && ledger.rules?.options.base_game === "4e")
      attempt(record({ type: "wait", id: `${LAST_SECOND}${id}`, seconds: 1 }));
  });
}

/**
 * Whether a command is a short tick of the clock for which, as the ledger stands, nobody is waiting.
 * @param {WoundLedger.Command} command
 */
export function isIdleTick({ type, id, seconds }) {
  const isTick = type === "wait" && String(id).startsWith("wait.") && seconds <= LONGEST_TICK_SECONDS;
  if (!isTick) return false;
  const everyone = /** @type {Protocol.GurpsState[]} */ (Object.values(ledger.combatants));
  const living = everyone.filter(({ vitality }) => vitality !== "dead");
  if (living.some(({ limits }) => limits?.shock)) return false;
  return id.startsWith(LAST_SECOND) || !(living.some(countsSeconds) || fetchThoseWaiting());
}

/**
 * Fetch the creatures out of play that may be waiting for the clock, and say whether there are any. Most
 * foes of a campaign were left lying without hit points, and time alone wakes none of those.
 */
function fetchThoseWaiting() {
  const waiting = flaggedActors().filter(
    (actor) =>
      !ledger.knows(actor.uuid) &&
      !actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) &&
      (readPools(actor).hp ?? 1) > 0 &&
      conditionsIn(actor.effects).some(({ condition }) => isBrief(condition)),
  );
  for (const { uuid } of waiting) ledger.followSoon(uuid);
  return waiting.length > 0;
}

/** @param {Protocol.GurpsState} state One whose time is up wakes only if it has hit points. */
function countsSeconds({ conditions, hp }) {
  return conditions.some(
    ({ kind, seconds }) => isBrief(kind) && (seconds || (seconds === 0 && Number(hp) > 0)),
  );
}

export function watchMoves() {
  Hooks.on("updateToken", (token, changes) => {
    const { combatant, round = 0, turn } = game.combat ?? {};
    if (combatant?.token === token && ("x" in changes || "y" in changes))
      moves.set(`${combatant.uuid} ${round}`, { round, turn: turn ?? 0 });
  });
  // Turns that are played again start without their moves.
  Hooks.on("updateCombat", (combat, _changes, { direction }) => {
    if (direction === -1)
      forgetMoves(({ round, turn }) => (round - combat.round || turn - (combat.turn ?? 0)) > 0);
  });
  Hooks.on("woundLedger.update", ({ rows }) => {
    for (const { type, command, stands } of rows)
      if (type === "rewind" && stands) forgetMoves(({ round }) => round >= command.round);
  });
}

/** @param {(move: {round: number, turn: number}) => boolean} isTakenBack */
function forgetMoves(isTakenBack) {
  for (const [key, move] of moves) if (isTakenBack(move)) moves.delete(key);
}

/**
 * A turn is recorded as it starts, so it tells of the move in the turn before.
 * @param {Combatant} combatant
 */
export function turnFields({ uuid, combat }) {
  return combat && moves.has(`${uuid} ${combat.round - 1}`) ? { moved: true } : {};
}

/** In an outage the state is not the last word. A tick then waits in the queue, to be judged later. */
function mayBeAwaitedUnheard() {
  const waiting = queued().flatMap(({ command }) => membersOf(command));
  if (waiting.some(({ type }) => ["hit", "turn", "adjust"].includes(type))) return true;
  /** @param {Actor} actor */
  const mayWait = (actor) =>
    isInSuspense(actor.uuid) ||
    SHOCKS.some((status) => actor.statuses.has(status)) ||
    [...conditionsIn(actor.effects), ...(viewOf(actor)?.hurts ?? [])].some(({ condition }) =>
      isBrief(condition),
    );
  return !ledger.ready && flaggedActors().some(mayWait);
}

/** @param {string | null} [condition] Whether it ends within minutes. */
function isBrief(condition) {
  return condition === "immobilized" || condition === "unconscious";
}
