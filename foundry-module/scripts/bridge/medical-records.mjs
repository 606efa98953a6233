/** Medical records. Each costs the bridge a walk through a whole life, so it is kept until it may have changed. */

import { flagsOf } from "../base/flags.mjs";
import { ledger } from "./ledger.mjs";

/** @type {Map<string, {uuid: string, hurts: string, wounds: Promise<Protocol.Scar[]>}>} */
const kept = new Map();

export function watchMedicalRecords() {
  Hooks.on("woundLedger.status", () => kept.clear());
  Hooks.on("woundLedger.update", ({ rows }) => {
    if (rows.some(rewritesThePast)) kept.clear();
    for (const [key, { uuid, hurts }] of kept) {
      // Of several actions at once, one may have healed what another dealt.
      const actions = rows.filter(({ command, changes }) => command.target === uuid && changes.length);
      if (actions.length > 1 || hurts !== hurtsOf(uuid)) kept.delete(key);
    }
  });
}

/**
 * For a connected GM's tab. The answer is the same promise for as long as it holds.
 * @param {string} uuid
 * @param {{forPlayers?: boolean}} [options]
 * @returns {Promise<Protocol.Scar[]>} Oldest first.
 */
export function medicalRecord(uuid, { forPlayers = false } = {}) {
  const key = `${uuid} ${forPlayers}`;
  const known = kept.get(key);
  if (known) return known.wounds;
  const query = { type: "wounds", combatant: uuid, for_players: forPlayers };
  const wounds = ledger.send(query).then((record) => record.wounds);
  kept.set(key, { uuid, hurts: hurtsOf(uuid), wounds });
  wounds.catch(() => kept.delete(key));
  return wounds;
}

/**
 * The players' form, as the writer left it on an actor that a player owns.
 * @param {Actor} actor
 * @returns {Protocol.Scar[]}
 */
export function notedRecord(actor) {
  try {
    const pages = Object.values(flagsOf(actor).record ?? {}).flatMap((text) =>
      text ? JSON.parse(text) : [],
    );
    return pages.flatMap(({ owner, wounds }) => (owner === actor.uuid ? [...wounds] : []));
  } catch {
    // Its owner has written something else there.
    return [];
  }
}

/**
 * A death changes no hurt. Nor does the healing of a wound that is too old to be listed, which shows only
 * in the summary.
 * @param {string} uuid
 */
function hurtsOf(uuid) {
  const views = [ledger.combatants[uuid], ledger.players.combatants[uuid]];
  return JSON.stringify(views.map((view) => view && [view.hurts, view.summary, view.vitality === "dead"]));
}

/**
 * A correction, a new name or new tables can change what is said of wounds that healed long ago.
 * @param {Protocol.Row} row
 */
function rewritesThePast({ type, corrects, undoable, before }) {
  if (before != null) return true;
  return type === "tables" || (type === "enroll" && undoable) || (type !== "choose" && corrects.length > 0);
}
