import { digest, flagsOf, ID, membersOf } from "../common.mjs";
import { actorOf, baseActorOf, tokensOf } from "../creatures.mjs";
import { Refusal } from "../link/connection.mjs";
import { ledger } from "../link/ledger.mjs";
import { system } from "../systems/index.mjs";
import { queued } from "./queue.mjs";
import { readPools } from "./sheets.mjs";

/**
 * Enrol a creature, or enrol it again if its sheet no longer says what the ledger holds.
 * @param {string} uuid
 */
export async function enrol(uuid) {
  // A token may have been deleted while its last blow waited in the queue.
  const actor = actorOf(uuid) ?? (uuid in ledger.combatants ? undefined : baseActorOf(uuid));
  if (!actor) return;
  const identity = identityOf(actor);
  const { hp, temp_hp, ...stats } = await readStats(actor);

  const known = ledger.combatants[uuid];
  if (known && agrees(known, identity) && agrees({ ...known, ...known.stats }, stats)) return;
  /** @param {object} given */
  const send = (given) => {
    const enrolment = { type: "enroll", combatant: uuid, ...identity, stats: given };
    return ledger.send({ ...enrolment, id: `enroll.${digest(enrolment, ledger.version)}` });
  };
  try {
    await send(known?.hp == null ? { ...stats, hp, temp_hp, ...poolsBeforeQueue(actor) } : stats);
  } catch (error) {
    // A creature that returns from retirement has its hit points in the ledger already.
    if (known || !(error instanceof Refusal) || error.code !== "invalid_command") throw error;
    await send(stats);
  }
}

/**
 * The stats that the ledger plays by: the sheet's, under the GM's overrides.
 * @param {Actor} actor
 * @returns {Promise<Record<string, any>>}
 */
export async function readStats(actor) {
  return { ...(await system().stats(actor)), ...overridesOf(actor) };
}

/**
 * @param {Actor} actor
 * @returns {Record<string, any>}
 */
export function overridesOf(actor) {
  return JSON.parse(flagsOf(actor).overrides ?? "{}");
}

/**
 * Replace the GM's overrides. They are kept as text, since Foundry would merge an object with the old one.
 * @param {Actor} actor
 * @param {Record<string, unknown>} stats
 */
export async function setOverrides(actor, stats) {
  await actor.update({ flags: { [ID]: { overrides: JSON.stringify(stats) } } });
}

/**
 * Players know a foe by its token's name only if Foundry shows them that name.
 * @param {Actor} actor
 */
function identityOf(actor) {
  if (actor.hasPlayerOwner) return { name: actor.token?.name ?? actor.name, side: "party" };
  const tokens = tokensOf(actor);
  const name = tokens.at(0)?.name || actor.name;
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  /** @param {TokenDocument} token */
  const showsIt = (token) =>
    token.name === name && (token.displayName === HOVER || token.displayName === ALWAYS);
  return { name, side: "foe", alias: tokens.length && tokens.every(showsIt) ? name : null };
}

/**
 * @param {Record<string, any>} known
 * @param {Record<string, unknown>} read
 */
function agrees(known, read) {
  return Object.entries(read).every(([key, value]) =>
    foundry.utils.objectsEqual({ value }, { value: known[key] }),
  );
}

/**
 * The sheet as it was before the changes that still wait: the ledger is about to hear of those.
 * @param {Actor} actor
 */
function poolsBeforeQueue(actor) {
  const { surges: _, ...pools } = readPools(actor);
  for (const { target, observed } of queued().flatMap(({ command }) => membersOf(command))) {
    if (target !== actor.uuid) continue;
    if (pools.hp !== undefined) pools.hp -= observed?.hp ?? 0;
    if (pools.temp_hp !== undefined) pools.temp_hp -= observed?.temp_hp ?? 0;
  }
  return pools;
}
