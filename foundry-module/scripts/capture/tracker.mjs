import { hasMovesDue } from "../apply/initiative.mjs";
import { actorOf } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { lastSeen } from "../link/seen.mjs";
import { system } from "../systems/index.mjs";
import { attempt, record } from "./record.mjs";

/** Encounters, rounds and turns. Their ids come from the tracker, so stepping back repeats nothing. */
export function watchTracker() {
  Hooks.on("updateCombat", (combat, changes, _options, userId) => {
    if (("round" in changes || "turn" in changes) && isMineToReport(userId)) reportTurn(combat);
  });
  Hooks.on("updateCombatant", ({ parent }, _changes, options, userId) => {
    if (parent && "woundLedger" in options && isMineToReport(userId)) reportTurn(parent);
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (combat.started && isMineToReport(userId)) attempt(record({ type: "end", id: `end.${combat.id}` }));
  });
  // A tab that crashed as the turn changed never reported it.
  Hooks.on("woundLedger.status", () => {
    if (ledger.writes && game.combat) reportTurn(game.combat);
  });
}

/**
 * Whether a command is one that the tracker could have given. With no GM there, players report turns.
 * @param {WoundLedger.Command} command
 */
export function isTrackerMarker(command) {
  const [, combatId, round, combatantId] = String(command.id).split(".");
  const combat = game.combats.get(combatId);
  if (!combat || Number(round) > combat.round || "dice" in command) return false;
  const expected = markers(combat, Number(round), combat.combatants.get(combatantId));
  return expected.some(
    ({ type, id, target }) => type === command.type && id === command.id && target === command.target,
  );
}

/** @param {string} userId Who moved the tracker. */
function isMineToReport(userId) {
  return lastSeen() && (game.users.activeGM?.id ?? userId) === game.user.id;
}

/** @param {Combat} combat */
function reportTurn(combat) {
  if (!combat.started) return;
  // Who opens the round is not known until the moves held for it have been made.
  const acting = ledger.ready && hasMovesDue(combat) ? null : combat.combatant;
  for (const marker of markers(combat, combat.round, acting)) attempt(record(marker));
}

/**
 * @param {Combat} combat
 * @param {number} round
 * @param {Combatant | null | undefined} combatant
 * @returns {WoundLedger.Command[]}
 */
function markers(combat, round, combatant) {
  const { name, navName } = combat.scene ?? canvas.scene ?? {};
  const opening = [
    { type: "begin", id: `begin.${combat.id}`, name, alias: navName || undefined },
    { type: "round", id: `round.${combat.id}.${round}`, round },
  ];
  if (!combatant?.actor || !actorOf(combatant.actor.uuid)) return opening;
  const turn = {
    type: "turn",
    id: `turn.${combat.id}.${round}.${combatant.id}`,
    target: combatant.actor.uuid,
  };
  return [
    ...opening,
    { ...turn, ...(combatant.hidden && { secret: true }), ...system().turnFields?.(combatant) },
  ];
}
