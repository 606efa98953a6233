import { hasMovesDue } from "../apply/initiative.mjs";
import { actorOf } from "../creatures.mjs";
import { ledger } from "../link/ledger.mjs";
import { lastSeen } from "../link/seen.mjs";
import { system } from "../systems/index.mjs";
import { attempt, record } from "./record.mjs";

/** Encounters, rounds and turns. Their ids come from the tracker, so stepping back repeats nothing. */
export function watchTracker() {
  Hooks.on("updateCombat", (combat, changes, options, userId) => {
    const moved = "round" in changes || "turn" in changes;
    if (moved && isMineToReport(userId)) reportTurn(combat, { forward: options.direction === 1 });
  });
  Hooks.on("updateCombatant", ({ parent }, _changes, options, userId) => {
    // If the turn is not at the top yet, the update that puts it there reports it.
    const reopened = "woundLedger" in options && options.woundLedger === "reopens" && parent?.turn === 0;
    if (reopened && isMineToReport(userId)) reportTurn(parent);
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
  if (!combat || Number(round) > combat.round) return false;
  const expected = markers(combat, Number(round), combat.combatants.get(combatantId));
  return expected.some(
    ({ type, id, target }) => type === command.type && id === command.id && target === command.target,
  );
}

/**
 * Deleting a leftover combat must not end the encounter that has begun since.
 * @param {WoundLedger.Command} command
 */
export async function endsAnotherEncounter({ type, id }) {
  if (type !== "end" || !id.startsWith("end.")) return false;
  const [[newest], [begun]] = await Promise.all([
    ledger.history({ limit: 1 }),
    rowsOf(id.replace("end", "begin")),
  ]);
  return newest.encounter !== begun?.number;
}

/** @param {string} userId Who moved the tracker. */
function isMineToReport(userId) {
  return lastSeen() && (game.users.activeGM?.id ?? userId) === game.user.id;
}

/** @param {Combat} combat */
async function reportTurn(combat, { forward = false } = {}) {
  if (!combat.started) return;
  // Who opens the round is not known until the moves held for it have been made.
  const acting = ledger.ready && hasMovesDue(combat) ? null : combat.combatant;
  const { round } = combat;
  // A turn that was taken back, and that the tracker now comes to again, is played anew.
  let take = "";
  while (forward && ledger.ready && acting && (await wasUndone(turnId(combat, round, acting) + take)))
    take += "+";
  for (const marker of markers(combat, round, acting, take)) attempt(record(marker));
}

/** @param {string} action Empty if it was never recorded. */
function rowsOf(action) {
  return ledger.history({ action }).catch(() => []);
}

/** @param {string} action */
async function wasUndone(action) {
  return (await rowsOf(action)).some(({ undone }) => undone);
}

/** @type {(combat: Combat, round: number, combatant: Combatant) => string} */
const turnId = (combat, round, combatant) => `turn.${combat.id}.${round}.${combatant.id}`;

/**
 * @param {Combat} combat
 * @param {number} round
 * @param {Combatant | null | undefined} combatant
 */
function markers(combat, round, combatant, take = "") {
  const { name, navName } = combat.scene ?? canvas.scene ?? {};
  /** @type {WoundLedger.Command[]} */
  const found = [{ type: "begin", id: `begin.${combat.id}`, name, alias: navName || undefined }];
  if (round > 1 || take) found.push({ type: "round", id: `round.${combat.id}.${round}${take}`, round });
  if (combatant?.actor && actorOf(combatant.actor.uuid)) {
    const fields = { ...(combatant.hidden && { secret: true }), ...system().turnFields?.(combatant) };
    found.push({
      type: "turn",
      id: turnId(combat, round, combatant) + take,
      target: combatant.actor.uuid,
      ...fields,
    });
  }
  return found;
}
