import { readPools, system } from "../base/adapter.mjs";
import { digest, involved, membersOf } from "../base/commands.mjs";
import { read } from "../base/compat.mjs";
import { actorOf, baseActorOf, isActorUuid, isHidden, nameOf, tokensOf } from "../base/creatures.mjs";
import { flagsOf, ID } from "../base/flags.mjs";
import { notify } from "../base/text.mjs";
import { Refusal } from "../bridge/connection.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { queued } from "./queue.mjs";

/** @typedef {{identity: Record<string, unknown>, stats: Record<string, any>, isHidden: boolean}} Sheet */

/** Twelve tokens of one actor have the same to say. */
const warned = new Set();

/**
 * Enrol a creature, or enrol it again if its sheet no longer says what the ledger holds.
 * @param {string} uuid
 * @param {Sheet} [sheet] What to enrol it with, if not what its sheet says now.
 */
export async function enrol(uuid, sheet) {
  if (isActorUuid(uuid)) await ledger.follow(uuid);
  // A token may have been deleted while its last blow waited in the queue.
  const actor = actorOf(uuid) ?? (uuid in ledger.combatants ? undefined : baseActorOf(uuid));
  sheet ??= actor && (await readSheet(actor));
  if (!sheet) return;
  const identity = { ...sheet.identity };
  const { hp, temp_hp, ...stats } = sheet.stats;

  const known = ledger.combatants[uuid];
  // A token that hides its name must not take back a name that the GM has revealed.
  if (known?.alias && identity.alias === null) {
    if ((await ledger.send({ type: "secrets", combatant: uuid })).is_alias_amended) delete identity.alias;
  }
  // The ledger keeps a stat until it is told otherwise.
  if (!stats.sheet && read(known ?? {}, "stats.locations") === false) stats.locations ??= true;
  // The ledger publishes what it made of a raw sheet, so only this tells whether it has the latest.
  if (stats.sheet) stats.sheet = { ...stats.sheet, version: digest(stats) };
  const held = stats.sheet ? { sheet_version: stats.sheet.version } : stats;
  if (known && agrees(known, identity) && agrees({ ...known, ...known.stats }, held)) return;
  // A hidden foe must not take a number from those that players can see.
  const secrecy = !known && sheet.isHidden ? { secret: true } : {};
  /** @param {object} given */
  const send = (given) => {
    const enrolment = { type: "enroll", combatant: uuid, ...identity, ...secrecy, stats: given };
    return ledger.send({ ...enrolment, id: `enroll.${digest(enrolment, ledger.version)}` });
  };
  try {
    await send(known?.hp == null ? { ...stats, hp, temp_hp, ...(actor && poolsBeforeQueue(actor)) } : stats);
  } catch (error) {
    // A creature that returns from retirement has its hit points in the ledger already.
    if (known || !(error instanceof Refusal) || error.code !== "invalid_command") throw error;
    await send(stats);
  }
  const said = (await readingOf(stats))?.warnings.map((warning) => `${identity.name}: ${warning}`) ?? [];
  for (const warning of said.filter((each) => !warned.has(each))) notify("warn", warning);
  for (const warning of said) warned.add(warning);
}

/**
 * Enrol those in a correction whom the ledger has never met. One that has retired must not come back for it.
 * @param {WoundLedger.Command} command
 */
export async function enrolIfNew(command) {
  const absent = involved(command).filter((id) => !(id in ledger.combatants));
  if (!absent.length) return;
  const { combatants: roster } = await ledger.send({ type: "roster" });
  for (const id of absent) if (!Object.hasOwn(roster, id)) await enrol(id);
}

/**
 * What the rules make of a sheet that is sent in its own words.
 * @param {Record<string, any>} stats
 * @returns {Promise<Protocol.StatsRead | undefined>}
 */
export async function readingOf(stats) {
  // Stats that are refused are reported by the enrolment.
  return stats.sheet && ledger.send({ type: "stats", stats }).catch(() => undefined);
}

/**
 * The queue and the writer both notice a deletion, in either order, so the second must do no harm.
 * @param {string} uuid
 * @param {string | null} [by]
 */
export async function retireIfDeleted(uuid, by = game.user.name) {
  if (actorOf(uuid)) return null;
  await ledger.follow(uuid);
  if (!(uuid in ledger.combatants)) return null;
  const retirement = { type: "retire", id: `retire.${digest(uuid, ledger.version)}`, target: uuid, by };
  return ledger.send(retirement).catch((error) => (error.code === "retired" ? null : Promise.reject(error)));
}

/**
 * All that an enrolment takes from an actor but the hit points on its sheet, as plain JSON.
 * @param {Actor} actor
 * @returns {Promise<Sheet>}
 */
export async function readSheet(actor) {
  return { identity: identityOf(actor), isHidden: isHidden(actor), stats: await readStats(actor) };
}

/**
 * The stats that the ledger plays by: the sheet's, under the GM's overrides.
 * @param {Actor} actor
 * @returns {Promise<Record<string, any>>}
 */
export async function readStats(actor) {
  const sheet = await system().stats(actor);
  const fixed = fixedBySheet(actor, sheet);
  const typed = Object.entries(overridesOf(actor)).filter(([stat]) => !fixed.includes(stat));
  return { ...sheet, ...(isLeftOut(actor) && { locations: false }), ...Object.fromEntries(typed) };
}

/**
 * Whether it takes its damage without hit locations.
 * @param {Actor} actor
 * @returns {boolean}
 */
export function isLeftOut(actor) {
  const asFoe = game.settings.get(ID, "leaveOutFoes") && !actor.hasPlayerOwner;
  return !(overridesOf(actor).locations ?? !(asFoe || system().hasNoBody?.(actor)));
}

/**
 * The stats that take no override. The ledger keeps the sheet's hit points equal to its own, so with
 * another maximum it would heal to that one, and rewrite the sheet.
 * @param {Actor} actor
 * @param {object} sheet Its stats.
 */
export function fixedBySheet(actor, sheet) {
  const pools = Object.keys(system().pools(actor));
  return pools.includes("hp") && "max_hp" in sheet ? [...pools, "max_hp"] : pools;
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
  if (actor.hasPlayerOwner) return { name: nameOf(actor), side: "party" };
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
 * @param {Record<string, unknown>} found
 */
function agrees(known, found) {
  return Object.entries(found).every(([key, value]) =>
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
