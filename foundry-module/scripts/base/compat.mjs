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
