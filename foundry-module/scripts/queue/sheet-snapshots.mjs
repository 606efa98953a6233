/**
 * An entry may wait for an hour, while sheets are edited and tokens deleted. So a GM's tab notes the
 * time, the sheets and the map as each entry joins the queue, and it is recorded by those.
 */

import { involved } from "../base/commands.mjs";
import { actorOf } from "../base/creatures.mjs";
import { ID } from "../base/flags.mjs";
import { battlefieldOf } from "./battlefield.mjs";
import { readSheet } from "./enrol.mjs";
import { queued } from "./queue.mjs";

/** @typedef {import("./queue.mjs").Entry} Entry */

/** @type {Map<string, Promise<WoundLedger.Snapshot>>} */
let snapshots = new Map();

export function snapshotSheets() {
  const kept = Object.entries(game.settings.get(ID, "snapshots"));
  snapshots = new Map(kept.map(([name, snapshot]) => [name, Promise.resolve(snapshot)]));
  // For what came while no GM was here there is only the clock of the player who queued it.
  noteQueue(({ order }) => ({ at: order }));
  Hooks.on("woundLedger.queue", () =>
    noteQueue(({ command }) => ({ at: Date.now(), map: battlefieldOf(command) })),
  );
}

/** @param {Entry} entry */
export function snapshotOf(entry) {
  return snapshots.get(nameOf(entry));
}

/** @param {(entry: Entry) => Omit<WoundLedger.Snapshot, "sheets">} witness */
async function noteQueue(witness) {
  const noted = new Map(
    queued().map((entry) => [
      nameOf(entry),
      snapshots.get(nameOf(entry)) ?? takeSnapshot(entry, witness(entry)),
    ]),
  );
  snapshots = noted;
  const kept = await Promise.all([...noted].map(async ([name, snapshot]) => [name, await snapshot]));
  if (snapshots === noted) await game.settings.set(ID, "snapshots", Object.fromEntries(kept));
}

/**
 * @param {Entry} entry
 * @param {Omit<WoundLedger.Snapshot, "sheets">} seen
 */
async function takeSnapshot({ command }, seen) {
  const actors = involved(command).flatMap((uuid) => actorOf(uuid) ?? []);
  // A sheet that cannot be read is tried again, and reported, when the entry is delivered.
  const sheets = actors.map(async (actor) => [actor.uuid, await readSheet(actor).catch(() => undefined)]);
  return { ...seen, sheets: Object.fromEntries(await Promise.all(sheets)) };
}

/** @param {Entry} entry */
function nameOf({ key, order }) {
  return `${key} ${order}`;
}
