/**
 * The documents that the self-test works on. None of them reaches the ledger: the actor has no linked
 * token, the scene is never viewed, and the combat is never started.
 */

import { digest } from "../base/commands.mjs";
import { ID } from "../base/flags.mjs";
import { t } from "../base/text.mjs";
import { listening } from "./check.mjs";

/** All share one fixed id, so that the next run clears away what an interrupted one left. */
export const SCRATCH_ID = digest(ID, "self-test");

/**
 * @template T
 * @param {object} source What the game system needs in a new actor.
 * @param {(scratch: WoundLedger.Scratch) => Promise<T>} work
 */
export async function withScratch(source, work) {
  /** @param {ChatMessage} message The systems announce rolls, rests and statuses. Only the checks hear of those. */
  const isNotOurs = (message) => {
    const isOurs = message.speaker.actor === SCRATCH_ID;
    if (isOurs) Hooks.callAll("woundLedger.scratchMessage", message);
    return !isOurs;
  };
  await removeScratch();
  try {
    return await listening("preCreateChatMessage", isNotOurs, async () => work(await createScratch(source)));
  } finally {
    await removeScratch();
  }
}

/**
 * @param {object} source
 * @returns {Promise<WoundLedger.Scratch>}
 */
async function createScratch(source) {
  const named = { _id: SCRATCH_ID, name: t("SelfTest.Scratch") };
  const type = game.documentTypes.Actor.find((each) => each !== "base");
  /** @type {(kind: "Actor" | "Scene", data: object) => Promise<any>} */
  const create = (kind, data) =>
    /** @type {any} */ (CONFIG[kind].documentClass).create({ ...named, ...data }, { keepId: true });

  const actor = await create("Actor", { type, ...source });
  // A system may link the tokens of every new hero.
  await actor.update({ "prototypeToken.actorLink": false });
  const scene = await create("Scene", { active: false, navigation: false });
  const token = { name: named.name, actorId: SCRATCH_ID, actorLink: false };
  return { actor, tokens: await scene.createEmbeddedDocuments("Token", [token, token]) };
}

async function removeScratch() {
  for (const collection of [game.combats, game.messages, game.scenes, game.actors])
    await collection.get(SCRATCH_ID)?.delete();
}
