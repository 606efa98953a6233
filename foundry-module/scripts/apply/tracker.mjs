/** Stepping the combat tracker back to where a rewind takes the fight. */

import { isMarker } from "../base/commands.mjs";
import { currentEncounter, isInserted, lastRow } from "../bridge/history.mjs";
import { turnId, turnOf } from "../queue/markers.mjs";
import { newestRowFor, rowOf } from "../queue/repeats.mjs";
import { reconcileInitiative } from "./initiative.mjs";

/** @typedef {{combat: Combat, round: number, combatant?: Combatant}} Moment Without one, the round's start. */

/**
 * @param {WoundLedger.Command} rewind
 * @returns {Promise<Moment | undefined>} Undefined if no tracker was running then, or it is there already.
 */
export async function momentOf({ action, round }) {
  const row = action ? await rowOf(action) : undefined;
  const marker = row?.round ? await markerUnderWay(row) : undefined;
  const moment =
    (marker && turnOf(marker.id)) ||
    (await startOf(row ? row.encounter : await currentEncounter(), row ? row.round : round));
  if (!moment) return undefined;
  const { combat, combatant = await openerOf(moment) } = moment;
  const ahead = combat.round - moment.round || (combat.turn ?? 0) - indexOf(combat, combatant);
  return ahead > 0 ? moment : undefined;
}

/**
 * In one step, so that neither we nor the game system take the turns in between for played.
 * @param {Moment} moment
 */
export async function stepBackTo(moment) {
  const { combat, round } = moment;
  if (!game.combats.has(combat.id ?? "")) return;
  // The order must be that of the earlier round before a place in it is picked.
  await reconcileInitiative(combat, { atOnce: round !== combat.round });
  const turn = indexOf(combat, moment.combatant ?? (await openerOf(moment)));
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, round, turn) };
  const options = { direction: -1, worldTime, woundLedger: moment.combatant ? true : "opening" };
  await combat.update({ round, turn }, /** @type {{}} */ (options));
}

/** @param {Protocol.Row} row */
function markerUnderWay(row) {
  // What an earlier rewind took back is not where the tracker stood. A turn that was only undone is.
  let isBeyondRewind = false;
  /** @param {Protocol.Row} each */
  const fits = (each) => {
    isBeyondRewind ||= each.type === "rewind";
    return (
      isMarker(each) &&
      (each.type === "turn" ? turnOf(each.id) && (each.stands || !isBeyondRewind) : each.stands)
    );
  };
  return lastRow(fits, isInserted(row) ? row.place[0] - 1 : row.number);
}

/**
 * @param {number | null} encounter
 * @param {number | null} round
 * @returns {Promise<Moment | undefined>}
 */
async function startOf(encounter, round) {
  if (!round) return undefined;
  for (const combat of game.combats.contents) {
    const opener = await openerOf({ combat, round });
    /** @type {Protocol.Row | undefined} */
    const turn = opener && (await newestRowFor(turnId(combat, round, opener)));
    if (turn?.encounter === encounter && turn.round === round) return { combat, round };
  }
}

/** @param {Moment} moment Those above it were passed over in that round, or had not joined yet. */
async function openerOf({ combat, round }) {
  for (const combatant of combat.turns) if (await rowOf(turnId(combat, round, combatant))) return combatant;
}

/**
 * @param {Combat} combat
 * @param {Combatant} [combatant]
 */
function indexOf({ turns }, combatant) {
  return Math.max(0, combatant ? turns.indexOf(combatant) : 0);
}
