import { system } from "../base/adapter.mjs";
import { digest } from "../base/commands.mjs";
import { changesOf, effectChanges, visibleIcon } from "../base/compat.mjs";
import { flagsOf, ID, ours } from "../base/flags.mjs";
import { notify, t } from "../base/text.mjs";
import { ledger } from "../bridge/ledger.mjs";
import { deathMark } from "./deaths.mjs";

/** On every tab. A token would go on showing a penalty that an effect, switched off, no longer applies. */
export function keepEffectsOn() {
  Hooks.on("preUpdateActiveEffect", (effect, changes) => {
    if (!changes.disabled || !flagsOf(effect).placed) return true;
    notify("warn", t("EffectStaysOn", { name: effect.name }));
    return false;
  });
}

/**
 * Make our effects on an actor the ones that its state calls for. Effects of others are never
 * touched, even those with the same status.
 * @param {Actor} actor
 * @returns {Promise<boolean>} Whether anything was written.
 */
export async function reconcileEffects(actor) {
  if (!ledger.knows(actor.uuid)) return false;
  const state = ledger.combatants[actor.uuid];
  const placements = state ? [...system().effects(state, actor), ...deathMark(state, actor)] : [];
  const wanted = new Map(placements.map((effect) => [digest(ID, effect.key), effect]));
  const placed = actor.effects.filter((effect) => Boolean(flagsOf(effect).placed));

  const stale = placed.map((effect) => String(effect.id)).filter((id) => !wanted.has(id));
  const added = [];
  const changed = [];
  for (const [id, placement] of wanted) {
    const present = actor.effects.get(id);
    if (!present) added.push(await effectData(id, placement));
    else if (!isAsPlaced(present, placement)) changed.push(await effectData(id, placement));
  }

  if (stale.length) await actor.deleteEmbeddedDocuments("ActiveEffect", stale, ours());
  if (changed.length) await actor.updateEmbeddedDocuments("ActiveEffect", changed, ours());
  if (added.length) await actor.createEmbeddedDocuments("ActiveEffect", added, { ...ours(), keepId: true });
  return stale.length + changed.length + added.length > 0;
}

/**
 * Its owner may have edited it, or switched it off while the module was not there to refuse.
 * @param {ActiveEffect} effect
 * @param {WoundLedger.Placement} placement
 */
function isAsPlaced(effect, placement) {
  /** @param {{key: string, value: unknown}[]} changes */
  const said = (changes) => changes.map(({ key, value }) => `${key} ${value}`).join();
  const isUnedited = !placement.changes || said(changesOf(effect)) === said(placement.changes);
  return !effect.disabled && isUnedited && flagsOf(effect).placed?.digest === digest(placement);
}

/**
 * @param {string} id
 * @param {WoundLedger.Placement} placement
 * @returns {Promise<any>}
 */
export async function effectData(id, placement) {
  const { name, img, status, changes, overlay, treat, maxMove = null, grounded = false } = placement;
  // A status is the game system's own effect, so that its modifiers apply.
  const base = status && {
    ...(await CONFIG.ActiveEffect.documentClass.fromStatusEffect(status)).toObject(),
    ...visibleIcon(),
  };
  // The ledger says when it ends.
  if (base) Reflect.deleteProperty(base, "duration");
  return foundry.utils.mergeObject(base || { img: "icons/svg/blood.svg", ...effectChanges([]) }, {
    _id: id,
    name,
    disabled: false,
    ...(img && { img }),
    ...(changes && effectChanges(changes)),
    flags: {
      ...system().effectFlags?.(),
      ...(overlay && { core: { overlay } }),
      [ID]: { placed: { digest: digest(placement), treat, maxMove, grounded } },
    },
  });
}
