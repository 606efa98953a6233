/**
 * The limit on Move. An effect on a mode's basic rate would do it, but the system saves the prepared
 * rates back whenever a mode is picked or edited, and the limit would then outlast the wound. So the
 * effect only carries the number, and what the system has derived is capped afterwards.
 */

import { read } from "../../base/compat.mjs";
import { flagsOf } from "../../base/flags.mjs";

/** Before Foundry prepares any actor. */
export function capMove() {
  const prototype = /** @type {Record<string, any>} */ (CONFIG.Actor.documentClass.prototype);
  const derive = prototype.prepareDerivedData;
  prototype.prepareDerivedData = /** @this {Actor} */ function () {
    derive.call(this);
    const limits = this.effects.contents.flatMap((effect) => flagsOf(effect).placed?.maxMove ?? []);
    if (limits.length && isOnFoot(this)) capAt(this, Math.min(...limits));
    if (this.effects.some((effect) => Boolean(flagsOf(effect).placed?.grounded)) && isFlying(this))
      capAt(this, 0);
  };
}

/**
 * @param {Actor} actor
 * @param {number} limit
 */
function capAt(actor, limit) {
  for (const rates of [actor.system, ...Object.values(read(actor, "system.encumbrance") ?? {})]) {
    const shown = ["currentmove", "currentsprint", "currentmovedisplay"].filter((key) => key in rates);
    for (const key of shown) rates[key] = Math.min(Number.parseInt(rates[key]), limit);
  }
}

/** @param {Actor} actor A sheet that names no mode "ground" walks by whichever it has. */
function isOnFoot(actor) {
  const modes = Object.values(read(actor, "system.move") ?? {});
  const onGround = modes.filter(({ mode }) => /ground/i.test(mode));
  return !onGround.length || onGround.includes(modes.find((mode) => mode.default) ?? modes[0]);
}

/** @param {Actor} actor */
function isFlying(actor) {
  return Object.values(read(actor, "system.move") ?? {}).some(
    (each) => each.default && /air/i.test(each.mode),
  );
}
