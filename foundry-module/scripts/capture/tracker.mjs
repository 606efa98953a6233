import { hasMovesDue } from "../apply/initiative.mjs";
import { notify, t } from "../base/text.mjs";
import { lastSeen } from "../bridge/last-seen.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { markers } from "../queue/markers.mjs";
import { attempt, record } from "../queue/record.mjs";
import { newestRowFor } from "../queue/repeats.mjs";

/** Encounters, rounds and turns. Their ids come from the tracker, so stepping back repeats nothing. */
export function watchTracker() {
  let wentForward = false;
  Hooks.on("updateCombat", (combat, changes, options, userId) => {
    if (!("round" in changes || "turn" in changes)) return;
    // The move that reopens a round has no direction, and goes on from the step before it.
    const reopens = !options.direction && !("round" in changes) && combat.turn === 0;
    if (!reopens) wentForward = options.direction === 1;
    const opening = "woundLedger" in options && options.woundLedger === "opening";
    if (isMineToReport(userId))
      reportTurn(combat, { forward: wentForward, newRound: "round" in changes, opening });
  });
  Hooks.on("updateCombatant", ({ parent }, _changes, options, userId) => {
    // If the turn is not at the top yet, the update that puts it there reports it.
    const reopened = "woundLedger" in options && options.woundLedger === "reopens" && parent?.turn === 0;
    if (reopened && isMineToReport(userId)) reportTurn(parent, { forward: wentForward });
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (combat.started && isMineToReport(userId)) attempt(record({ type: "end", id: `end.${combat.id}` }));
  });
  // A tab that crashed as the turn changed never reported it.
  Hooks.on("woundLedger.status", catchUp);
  // The tracker may stand on the round's first turn already.
  Hooks.on("woundLedger.update", ({ rows }) => void (rows.at(-1)?.type === "rewind" && catchUp()));
}

/** @param {string} userId Who moved the tracker. */
function isMineToReport(userId) {
  return lastSeen() && (game.users.activeGM?.id ?? userId) === game.user.id;
}

async function catchUp() {
  const { combat } = game;
  if (!ledger.writes || !combat?.started) return;
  const newest = markers(combat, combat.round, combat.combatant).at(-1);
  // If the link has gone again, its return asks once more.
  const recorded = await newestRowFor(newest?.id).catch(() => ({ stands: true }));
  if (!recorded?.stands) reportTurn(combat);
}

/** @param {Combat} combat */
function reportTurn(combat, { forward = false, newRound = false, opening = false } = {}) {
  if (!combat.started) return;
  // Who opens the round is not known until the moves held for it have been made.
  const acting = ledger.ready && hasMovesDue(combat) ? null : combat.combatant;
  const opens = opening || combat.turns.slice(0, combat.turn ?? 0).every(({ isDefeated }) => isDefeated);
  /**
   * What was taken back is played anew as the tracker comes forward to it, and not as it steps back over it.
   * @type {Record<string, WoundLedger.Again>}
   */
  const again = { round: forward && (newRound || "rewound"), turn: forward || (opens && "opening") };
  for (const marker of markers(combat, combat.round, acting)) {
    attempt(record(marker, { again: again[marker.type] })).then((result) => {
      if (result?.corrects) notify("info", t("PlayedAgain", { round: combat.round }));
    });
  }
}
