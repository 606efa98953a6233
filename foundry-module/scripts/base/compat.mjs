/** Every difference between Foundry's versions that the module meets. */

const NUMERIC_MODES = { add: 2, override: 5 };
const ALWAYS = 2;

export function isV13() {
  return game.release.generation < 14;
}

/**
 * The part of an Active Effect's data that holds its changes.
 * @param {WoundLedger.Change[]} changes
 */
export function effectChanges(changes) {
  if (!isV13()) return { system: { changes: changes.map((change) => ({ ...change, phase: "initial" })) } };
  return {
    changes: changes.map(({ key, type, value }) => ({
      key,
      mode: NUMERIC_MODES[type],
      value: String(value),
    })),
  };
}

/**
 * @param {ActiveEffect} effect
 * @returns {{key: string, value: unknown}[]}
 */
export function changesOf(effect) {
  return /** @type {any} */ (isV13() ? effect : effect.system).changes;
}

/** From v14 a status alone no longer puts its icon on the token. */
export function visibleIcon() {
  return isV13() ? {} : { showIcon: ALWAYS };
}

/**
 * A field that no published type describes.
 * @param {object} holder
 * @param {string} path
 * @returns {any} Undefined if this version of Foundry or of the game system has none.
 */
export function read(holder, path) {
  return foundry.utils.getProperty(holder, path);
}

/**
 * The address of a scene's picture, if it lies flat on the scene. From v14 each level has one, and
 * the ledger does not know on which level a fight was.
 * @param {Scene} scene
 * @returns {string | undefined}
 */
export function backgroundOf(scene) {
  const levels = isV13() ? [scene] : read(scene, "levels.contents");
  const [{ background }] = levels;
  const { rotation = 0, scaleX = 1, scaleY = 1 } = isV13() ? background : levels[0].textures;
  // In v13 an offset is part of the scene's dimensions.
  const isShifted = !isV13() && (levels[0].textures.offsetX || levels[0].textures.offsetY);
  return levels.length === 1 && !isShifted && !rotation && scaleX === 1 && scaleY === 1
    ? background.src
    : undefined;
}
