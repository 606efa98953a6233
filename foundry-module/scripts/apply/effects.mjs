import { digest, flagsOf, ID } from "../common.mjs";
import { effectChanges, visibleIcon } from "../compat.mjs";
import { ledger } from "../link/ledger.mjs";
import { system } from "../systems/index.mjs";

/**
 * Make our effects on an actor the ones that its state calls for. Effects of others are never
 * touched, even those with the same status.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileEffects(actor) {
  const state = ledger.combatants[actor.uuid];
  const wanted = new Map(
    (state ? system().effects(state, actor) : []).map((effect) => [digest(ID, effect.key), effect]),
  );
  const ours = actor.effects.filter((effect) => Boolean(flagsOf(effect).placed));

  const stale = ours.map((effect) => String(effect.id)).filter((id) => !wanted.has(id));
  const added = [];
  const changed = [];
  for (const [id, placement] of wanted) {
    const present = actor.effects.get(id);
    if (!present) added.push(await effectData(id, placement));
    else if (flagsOf(present).placed?.digest !== digest(placement))
      changed.push(await effectData(id, placement));
  }

  const options = () => /** @type {{}} */ ({ woundLedger: true });
  if (stale.length) await actor.deleteEmbeddedDocuments("ActiveEffect", stale, options());
  if (changed.length) await actor.updateEmbeddedDocuments("ActiveEffect", changed, options());
  if (added.length)
    await actor.createEmbeddedDocuments("ActiveEffect", added, { ...options(), keepId: true });
  return stale.length + changed.length + added.length > 0;
}

/**
 * @param {string} id
 * @param {WoundLedger.Placement} placement
 * @returns {Promise<any>}
 */
export async function effectData(id, placement) {
  const { name, img, status, changes, treat } = placement;
  // A status is the game system's own effect, so that its modifiers apply.
  const base = status && {
    ...(await CONFIG.ActiveEffect.documentClass.fromStatusEffect(status)).toObject(),
    ...visibleIcon(),
  };
  return foundry.utils.mergeObject(base || { img: "icons/svg/blood.svg", ...effectChanges([]) }, {
    _id: id,
    name,
    ...(img && { img }),
    ...(changes && effectChanges(changes)),
    flags: { [ID]: { placed: { digest: digest(placement), treat } } },
  });
}
