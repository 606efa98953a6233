/** The one tab that writes to Foundry: whenever anything moves, it makes the world match the ledger. */

import { actorOf, flaggedActors, isActorUuid } from "../base/creatures.mjs";
import { flagsOf, notesOf } from "../base/flags.mjs";
import { notify, t } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { keepRules, markSeen } from "../bridge/last-seen.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { awaitsDice, heldRows, isInSuspense } from "../bridge/suspense.mjs";
import { concernedActors } from "../bridge/views.mjs";
import { enrol, retireIfDeleted } from "../queue/enrol.mjs";
import { drain } from "../queue/record.mjs";
import { reconcileActor } from "./actors.mjs";
import { reconcileCards } from "./cards.mjs";
import { reconcileDeath } from "./deaths.mjs";
import { reconcileEffects } from "./effects.mjs";
import { reconcileInitiative } from "./initiative.mjs";
import { reconcileMedicalRecord } from "./medical-records.mjs";

const RETRY_MS = 5000;

const TRIGGERS = /** @type {const} */ ([
  "woundLedger.status",
  "woundLedger.update",
  "woundLedger.queue",
  "woundLedger.suspense",
  "createToken",
  "deleteToken",
  "deleteActor",
  "deleteScene",
  "updateCombat",
  "updateCombatant",
]);

/** Each with what it waits for. Hit points do not wait for a player's own roll. */
const ACTOR_STEPS = /** @type {const} */ ([
  [reconcileActor, awaitsDice],
  [reconcileDeath, isInSuspense],
  [reconcileEffects, isInSuspense],
  [reconcileMedicalRecord, isInSuspense],
]);

let running = false;
let wanted = false;
/** Whether the world has been changed since it last noted how far it has seen. */
let unmarked = false;

/** Retired since this tab connected: if the GM undoes that, it stays undone. */
const retired = new Set();

export function startWriter() {
  Hooks.on("woundLedger.update", (update) => {
    for (const uuid of update.retired) if (!actorOf(uuid)) retired.add(uuid);
  });
  // Only a creature that this tab holds is seen to be gone.
  Hooks.on("deleteToken", followToken);
  Hooks.on("deleteScene", (scene) => scene.tokens.contents.forEach(followToken));
  for (const hook of TRIGGERS) Hooks.on(hook, () => void reconcile());
  // Only an actor that a player owns carries its medical record.
  Hooks.on("updateActor", (_actor, changes) => {
    if ("ownership" in changes || "==ownership" in changes) reconcile();
  });
  // Our status carries its modifiers only while no other effect has that status.
  for (const action of /** @type {const} */ (["create", "update", "delete"]))
    Hooks.on(`${action}ActiveEffect`, (/** @type {ActiveEffect} */ effect) => {
      if (effect.statuses.size && !flagsOf(effect).placed) reconcile();
    });
  Hooks.on("updateActiveEffect", (effect, _changes, options) => {
    if (flagsOf(effect).placed && !("woundLedger" in options)) reconcile();
  });
  Hooks.on("deleteActiveEffect", (_effect, _options, userId) => {
    if (!game.users.get(userId)?.isGM) reconcile();
  });
}

/** @param {TokenDocument} token */
function followToken({ uuid, actorId, actorLink }) {
  if (!actorLink) ledger.followSoon(`${uuid}.Actor.${actorId}`);
}

/** One pass at a time, and one more if anything moved meanwhile. */
async function reconcile() {
  wanted = true;
  if (running) return;
  running = true;
  while (wanted && ledger.writes) {
    wanted = false;
    await guarded(pass);
  }
  running = false;
}

async function pass() {
  await keepRules(ledger.rules);
  unmarked = (await drain()) || unmarked;
  await ledger.follow(...flaggedActors().flatMap((actor) => (mayBeStale(actor) ? actor.uuid : [])));
  await followDeletions();

  const head = ledger.head;
  const steps = [
    ...concernedActors().flatMap((actor) =>
      ACTOR_STEPS.map(
        ([step, waits]) =>
          async () =>
            !waits(actor.uuid) && step(actor),
      ),
    ),
    ...game.combats.map((combat) => () => reconcileInitiative(combat)),
  ];
  for (const step of steps) if (ledger.writes && (await guarded(step))) unmarked = true;
  const cardsWait = heldRows("early").length > 0;
  if (ledger.writes && ((await reconcileCards()) || heldRows("due").length)) unmarked = true;

  // If a card is still to come, or the ledger has moved on meanwhile, a later pass leaves the mark.
  if (!unmarked || cardsWait || !ledger.writes || ledger.version !== head.version) return;
  await markSeen(head);
  unmarked = false;
}

/**
 * A creature that is out of play is left as it is, unless players are looking at it, or what it carries
 * was copied from another.
 * @param {Actor} actor
 */
function mayBeStale(actor) {
  return actor.token?.parent?.active || !notesOf(actor).owner;
}

/** A deleted creature retires, and comes back with its wounds if Foundry's undo restores its token. */
async function followDeletions() {
  for (const uuid of retired) {
    if (!actorOf(uuid)) continue;
    retired.delete(uuid);
    await enrol(uuid);
  }
  for (const uuid of Object.keys(ledger.combatants))
    if (isActorUuid(uuid) && !retired.has(uuid)) await retireIfDeleted(uuid);
}

/**
 * One actor that cannot be written must not hold up the rest of the table.
 * @template T
 * @param {() => Promise<T>} step
 */
async function guarded(step) {
  try {
    return await step();
  } catch (error) {
    if (error instanceof Refusal && error.code === "offline") return;
    if (error instanceof Refusal && error.passing) setTimeout(reconcile, RETRY_MS);
    console.error(error);
    notify("error", t("WriteFailed", { reason: error instanceof Error ? error.message : String(error) }));
  }
}
